import json
import re
from dataclasses import asdict, dataclass


@dataclass
class Item:
    name: str
    count: int


items = [Item(found[1], int(found[2])) for found in re.finditer(r"(\w+)=(\d+)", "tea=1 cocoa=22")]
print(json.loads(json.dumps([asdict(item) for item in items])))
