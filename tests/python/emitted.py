"""Reads the instructions of a translated program back from its jar or its assembly."""

import re
import subprocess
import zipfile
from dataclasses import dataclass

import dnfile
from dncil.cil.body.reader import read_method_body_from_bytes
from dncil.clr.token import Token


@dataclass(frozen=True)
class Instruction:
    offset: int
    opcode: str
    operand: str  # what it names
    target: int | None  # where it jumps


def unmangled(name):
    name = re.sub(r"\$\$|\$([0-9a-f]+)\$", lambda m: chr(int(m[1], 16)) if m[1] else ".", name)
    return name.replace("/", ".")


def methods_of(path):
    """Each method of the program's own part, by its name in the flow graphs."""
    return dict(_from_jar(path) if path.suffix == ".jar" else _from_assembly(path))


def _from_jar(path):
    names = [name for name in zipfile.ZipFile(path).namelist() if name.startswith("py/program/")]
    command = ["javap", "-c", "-p", "-cp", path, *(name.removesuffix(".class") for name in names)]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for method in re.split(r"\n(?=  \S)", listing):
        if name := re.match(r".* (\S+)\(", method):
            rows = re.findall(r"^ +(\d+): ([a-z]\w*) *(\S*)(?:.*// (.*))?", method, re.MULTILINE)
            yield (
                unmangled(name[1]),
                [
                    Instruction(int(at), op, unmangled(note), int(arg) if _jumps(op) else None)
                    for at, op, arg, note in rows
                ],
            )


def _jumps(opcode):
    return opcode.startswith(("if", "goto"))


def _from_assembly(path):
    image = dnfile.dnPE(str(path))
    tables = image.net.mdtables
    owners = {id(index.row): row for row in tables.TypeDef for index in row.MethodList}

    def describe(token):
        if not isinstance(token, Token) or token.table not in tables.tables:
            return ""
        row = tables.tables[token.table].rows[token.rid - 1]
        owner = owners.get(id(row)) or getattr(getattr(row, "Class", None), "row", None)
        parts = [getattr(owner, "TypeName", ""), getattr(row, "Name", getattr(row, "TypeName", ""))]
        return unmangled(" ".join(map(str, parts)))

    for row in tables.MethodDef:
        if row.Rva:
            body = read_method_body_from_bytes(image.get_data(row.Rva, 1 << 16))
            yield (
                unmangled(str(row.Name)),
                [
                    Instruction(
                        each.offset,
                        each.opcode.name,
                        describe(each.operand),
                        each.operand if each.is_br() or each.is_cond_br() else None,
                    )
                    for each in body.instructions
                ],
            )


def turn_of_loop(instructions):
    """From the target of the first backward jump to that jump."""
    jump = next(i for i in instructions if i.target is not None and i.target <= i.offset)
    return [each for each in instructions if jump.target <= each.offset <= jump.offset]


def calls(instructions):
    """What is called or allocated."""
    kinds = ("invoke", "call", "new", "anew", "box")
    return [each.operand for each in instructions if each.opcode.startswith(kinds)]
