"""How Azure, Bedrock and Vertex AI are addressed, each of which takes more than a key."""

import os
from urllib.parse import parse_qs, urlsplit

from pydantic_ai.models import Model as ProviderModel

from folkmoot.errors import InputError
from folkmoot.extras import check_extra
from folkmoot.models.spec import CONNECT_TIMEOUT, ModelSpec


def azure_address(base_url: str | None) -> dict[str, object]:
    """From a resource's address, or the whole target that the portal shows. With no version, it is the v1 API."""
    if not base_url:
        raise InputError('give it a "base_url", such as https://NAME.openai.azure.com, or set AZURE_OPENAI_ENDPOINT')
    url = urlsplit(base_url)
    before, _, rest = f"{url.path.rstrip('/')}/".partition("/openai/")
    resource = f"{url.scheme}://{url.netloc}{before.rstrip('/')}"
    version = parse_qs(url.query).get("api-version", [os.environ.get("OPENAI_API_VERSION")])[0]
    if rest.startswith("v1/") or not version:
        return {"azure_endpoint": f"{resource}/openai/v1/"}
    return {"azure_endpoint": resource, "api_version": version}


def vertex_project() -> str:
    """It is named outright, or the SDK would take up a key that was meant for the Gemini API."""
    if project := os.environ.get("GOOGLE_CLOUD_PROJECT"):
        return project
    raise InputError(
        'set GOOGLE_CLOUD_PROJECT and sign in with "gcloud auth application-default login", '
        'or name an express key with "api_key_env"'
    )


def bedrock_model(spec: ModelSpec, silence: float) -> ProviderModel:
    """With a client of our own, as the usual one would retry out of the journal's sight."""
    check_extra("bedrock")
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError
    from pydantic_ai.models.bedrock import BedrockConverseModel
    from pydantic_ai.providers.bedrock import BedrockProvider

    if spec.api_key_env:
        raise InputError("Bedrock takes AWS's own credentials, or a key in AWS_BEARER_TOKEN_BEDROCK")
    config = Config(
        retries={"total_max_attempts": 1},
        read_timeout=silence,
        connect_timeout=CONNECT_TIMEOUT,
        max_pool_connections=256,
    )
    try:
        session = boto3.Session(region_name=os.environ.get("AWS_REGION"))
        if not (os.environ.get("AWS_BEARER_TOKEN_BEDROCK") or session.get_credentials()):
            raise InputError("there are no AWS credentials; set AWS_PROFILE, or AWS_BEARER_TOKEN_BEDROCK")
        client = session.client("bedrock-runtime", config=config, endpoint_url=spec.base_url)
    except BotoCoreError as error:
        raise InputError(f"{error} AWS_REGION names the region, and AWS_PROFILE the credentials") from None
    return BedrockConverseModel(spec.name, provider=BedrockProvider(bedrock_client=client))
