"""A kind of contract for import-linter, whose own can forbid packages but not allow a few."""

import sys
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class OnlyImports(Contract):
    """`package` imports nothing but itself, the standard library and what is `allowed`.

    Each of `optional`, written "module -> package", lets that one module import one more.
    """

    package = fields.StringField()
    allowed = fields.ListField(subfield=fields.StringField())
    optional = fields.ListField(subfield=fields.StringField(), default=[])

    def check(self, graph: ImportGraph, verbose: bool, **options: object) -> ContractCheck:
        package = str(self.package)
        allowed = {package, *cast(list[str], self.allowed), *sys.stdlib_module_names}
        optional = cast(list[str], self.optional)
        strays = [
            f"{module} imports {imported}"
            for module in sorted({package, *graph.find_descendants(package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
            and f"{module} -> {imported}" not in optional
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
