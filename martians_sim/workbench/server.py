"""The web server. NiceGUI by itself would answer anybody, so middleware checks every request."""

import asyncio
from importlib import resources
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from martians_sim.errors import InputError
from martians_sim.games import DEFAULT_GAME, game_named
from martians_sim.report import palette
from martians_sim.report.web.markup import stylesheet
from martians_sim.workbench import rule_book
from martians_sim.workbench.address import Address
from martians_sim.workbench.batch_runner import warmed_up
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.pages.scenario import ScenarioPage
from martians_sim.workbench.pages.start import start_page
from martians_sim.workbench.workspace import Workspace

_HEADERS = {
    # Vue compiles its templates in the page, and so needs both of the "unsafe" sources.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; font-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "Open the address that `martians-sim open` printed. It is new at every launch."
_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"
    f"<circle cx='1' cy='1' r='1' fill='{palette.ACCENT}'/></svg>"
)


def _guarded(inner: ASGIApp, address: Address) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or address.admits(
            scope["path"], Headers(scope=scope), only_reads=scope.get("method") in ("GET", "HEAD")
        ):
            await inner(scope, receive, send_marked)
        else:
            refusal = (
                PlainTextResponse(_REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
            )
            await refusal(scope, receive, send)

    return guard


def serve(address: Address, workspace: Workspace) -> None:
    """Run the server until Ctrl-C."""
    scenarios: dict[str, OpenScenario] = {}
    opening = asyncio.Lock()

    @ui.page("/", response_timeout=120)
    async def page(file: str = "", screen: str = "", back: str = "") -> None:
        ui.colors(primary=palette.ACCENT, negative="#B3261E")
        ui.query(".q-page").props("role=none")  # Quasar's <main> would hold the whole page
        try:
            async with opening:
                if file and (file := workspace.name_of(file)) not in scenarios:
                    scenarios[file] = await asyncio.to_thread(OpenScenario, workspace, file)
        except InputError as error:
            await start_page(workspace, str(error))
            return
        await (
            ScenarioPage(scenarios[file], screen, back).show() if file else start_page(workspace)
        )

    @app.get(f"/{rule_book.ADDRESS}")
    def rules() -> HTMLResponse:
        return HTMLResponse(rule_book.page())

    async def finish_edits() -> None:
        for each in scenarios.values():
            await each.close()

    own_style = resources.files(__package__).joinpath("style.css").read_text("utf-8")
    ui.add_head_html(f"<style>{stylesheet()}{own_style}</style>", shared=True)
    app.on_startup(lambda: warmed_up(game_named(DEFAULT_GAME)))
    app.on_shutdown(finish_edits)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        mount_path=f"/{address.token}",
        title="martians-sim",
        favicon=f"data:image/svg+xml,{quote(_ICON)}",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=30,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    config = uvicorn.Config(_guarded(site, address), log_level="error", timeout_graceful_shutdown=2)
    # On Windows' usual loop, one connection that is reset closes the listening socket for good.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(uvicorn.Server(config).serve([address.socket]))
