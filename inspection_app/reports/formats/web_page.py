"""The report as one HTML file that loads nothing."""

from base64 import b64encode

import jinja2

from inspection_app import resources
from inspection_app.progress import Progress
from inspection_app.reports.document import Document
from inspection_app.reports.formats.pages import as_data, filtered
from inspection_app.reports.printable import without_controls


def web_page(document: Document, progress: Progress) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    environment.filters["css"] = lambda text: "".join(f"\\{ord(it):06x}" for it in text)
    template = environment.get_template("report.html")
    data = as_data(document, without_controls, progress)
    return template.render(filtered(data, without_controls)).encode()
