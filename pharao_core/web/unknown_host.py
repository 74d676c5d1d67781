"""The page for a browser that has reached the Pi under a name that it does not answer to."""

from html import escape

from starlette.responses import HTMLResponse, Response

from pharao_core.i18n.text import tr
from pharao_core.i18n.translator import Translator, browser_language

_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Pharao</title>
<main><h1>{headline}</h1><p>{instead}</p><p>{setting}</p><pre>[web]\nnames = ["{name}"]</pre></main>
</html>"""


def unknown_host_page(name: str, accept_language: str) -> Response:
    """It tells nothing about the Pi, since a foreign site may be able to read it."""
    translator = Translator(browser_language(accept_language))
    texts = {
        "headline": tr("Pharao does not answer to this name"),
        "instead": tr("Choose “Phone” in the display's menu, and use the address that it shows."),
        "setting": tr(
            "If this name is your Pi's, add it to web.names in the settings"
            " (/etc/pharao/config.toml), and restart:"
        ),
    }
    fields = {key: escape(translator(text)) for key, text in texts.items()}
    return HTMLResponse(
        _PAGE.format(language=translator.language, name=escape(name), **fields), status_code=403
    )
