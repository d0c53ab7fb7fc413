"""The ASGI application: the routes and the web app's files, behind the access checks."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from folkmoot.errors import FolkmootError, InputError
from folkmoot.render.html import style_sheet
from folkmoot.server.access import Access, AccessMiddleware
from folkmoot.server.errors import INTERNAL_ERROR, ApiError, ErrorResponse, NotFound
from folkmoot.server.participant_lock import ParticipantLock
from folkmoot.server.routes import (
    chat,
    forecasts,
    games,
    jobs,
    labels,
    memory,
    responses,
    reviews,
    runs,
    seats,
    simulations,
    studies,
    tables,
    teams,
)
from folkmoot.server.services import Services
from folkmoot.store.history import UnknownRun

ROUTES = (
    runs,
    teams,
    tables,
    jobs,
    reviews,
    memory,
    games,
    studies,
    seats,
    labels,
    simulations,
    forecasts,
    chat,
    responses,
)
STATIC = Path(__file__).with_name("static")
# Not the system's own table, which on Windows may call a script plain text.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(services: Services, access: Access) -> ASGIApp:
    app = FastAPI(
        title="Folkmoot",
        version=version("folkmoot"),
        responses={"4XX": {"model": ErrorResponse}, "5XX": {"model": ErrorResponse}},
        generate_unique_id_function=lambda route: route.name,
        # Both of these pages load scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for routes in ROUTES:
        app.include_router(routes.router)
    app.state.services, app.state.lock = services, ParticipantLock()
    for kind in (RequestValidationError, HTTPException, FolkmootError, Exception):
        app.add_exception_handler(kind, _respond_to_error)
    files = {file.name: file.read_text("utf-8") for file in STATIC.iterdir() if file.suffix in TYPES}
    files["run.css"] = style_sheet()

    @app.get("/static/{name}", include_in_schema=False)
    async def static(name: str) -> Response:
        if name not in files:
            raise NotFound("there is no such file")
        return Response(files[name], media_type=TYPES[Path(name).suffix])

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return await static("index.html")

    return AccessMiddleware(app, access, app.state.lock)


async def _respond_to_error(_: Request, error: Exception) -> Response:
    match error:
        case ApiError():
            return error.response
        case RequestValidationError():
            return _invalid(error.errors()[0]).response
        case HTTPException():
            return ApiError(error.status_code, error.detail).response
        case UnknownRun():
            return NotFound("there is no such run").response
        case FolkmootError():
            return ApiError(400 if isinstance(error, InputError) else 500, str(error)).response
    return ApiError(500, INTERNAL_ERROR).response


def _invalid(error: Any) -> ApiError:
    param = ".".join(map(str, error["loc"][1:]))[:200]
    if error["type"] == "json_invalid" or not param:
        return ApiError(400, "the body must be a JSON object, sent as application/json")
    if error["type"] == "extra_forbidden":
        return ApiError(400, f'"{param}" is not supported', "unsupported_parameter", param)
    return ApiError(400, f'"{param}": {error["msg"]}', "invalid_value", param)
