"""What the Issues tab exports."""

from termdesk.app import termbases
from termdesk.app.acronyms import acronym_table
from termdesk.gui.commands import Commands
from termdesk.gui.desk import Desk
from termdesk.gui.exporting import Content, Export, ExportCommand
from termdesk.gui.issues.listing import Docket


def add_exports(desk: Desk, commands: Commands, docket: Docket) -> None:
    def report() -> Content:
        checked, decisions, doubtful = docket.checked, desk.decisions, docket.doubtful
        return lambda: [checked.standing(decisions, doubtful), checked.documents]

    def acronyms() -> Content:
        documents, found = desk.found.documents, desk.analysis.acronyms
        return lambda: [acronym_table(documents, found)]

    def term_list() -> Content:
        given, lists = (desk.analysis, desk.found.documents, desk.decisions), desk.termbases()
        return lambda: [termbases.house_list(*given, termbases.read_termbases(lists))]

    for text, export in (
        ("Export Issues &Report…", Export("findings", report, ending="issues")),
        ("Export Acron&yms…", Export("acronyms", acronyms)),
        ("Export &Term List…", Export("termbase", term_list, ending="terms")),
    ):
        ExportCommand(desk, commands, text, export)
