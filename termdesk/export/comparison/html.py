"""The comparison as a page to read or to send on."""

from termdesk.domain.comparison import Comparison, Priority
from termdesk.export.comparison import NO_VERDICT
from termdesk.export.comparison.report import Report, full_name, is_likely, requirement_id
from termdesk.export.html import page

_GROUPS = {
    Priority.CALLED_FOR: "In requirements or evaluation criteria",
    Priority.MENTIONED: "Elsewhere in the solicitation",
    Priority.BOILERPLATE: "Boilerplate",
}


def render(comparison: Comparison) -> bytes:
    report = Report(comparison)
    return page(
        "comparison.html",
        report=report,
        found=comparison,
        groups={
            name: [t for t in report.listed() if t.priority is priority]
            for priority, name in _GROUPS.items()
        },
        widest=max((row.terms for row in comparison.coverage), default=0) or 1,
        no_verdict=NO_VERDICT,
        full_name=full_name,
        is_likely=is_likely,
        requirement_id=requirement_id,
    )
