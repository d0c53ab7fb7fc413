"""The REST API's uploaded tables."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from folkmoot.background import in_background
from folkmoot.errors import InputError
from folkmoot.server import deletion, uploads
from folkmoot.server.routes.dependencies import RAW_BODY, PageSize, ServicesDep
from folkmoot.server.table_preview import TablePreview, preview
from folkmoot.tables.grids import Layout

router = APIRouter(prefix="/api/tables", tags=["tables"])


@router.post("", status_code=201, openapi_extra=RAW_BODY)
async def upload_table(
    services: ServicesDep, request: Request, name: Annotated[str, Query(max_length=255)]
) -> TablePreview:
    """Store a table. The ending of `name` tells its format."""
    await in_background(services.jobs.delete_unused_tables)
    return await uploads.receive(name, request.stream())


@router.get("")
async def list_tables(limit: PageSize = 50) -> list[uploads.StoredTable]:
    """Newest first."""
    return (await in_background(uploads.stored_tables))[:limit]


@router.get("/{table_id}")
async def preview_table(
    _: ServicesDep, table_id: str, sheet: str | None = None, header_row: int | None = None
) -> TablePreview:
    """What is read in it, from this sheet and header row or else from the likeliest."""
    try:
        return await in_background(lambda: preview(uploads.table_file(table_id), Layout(sheet, header_row)))
    except InputError as error:
        raise InputError(uploads.without_upload_paths(str(error))) from None


@router.delete("/{table_id}", status_code=204)
async def delete_table(table_id: str) -> None:
    """With its jobs, and all of theirs."""
    await in_background(lambda: deletion.of_table(table_id).carry_out())
