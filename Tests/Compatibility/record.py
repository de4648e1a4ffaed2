"""Adds the binary's replies to the requests that have none: PYTHONPATH=Tests python -m Compatibility.record FILE"""

import json
import sys
from pathlib import Path

from Compatibility.player import play

if __name__ == "__main__":
    recording = Path(sys.argv[1])
    steps = [step | {"reply": step.get("reply", reply)} if reply else step for step, reply in play(recording)]
    recording.write_text("".join(json.dumps(step, ensure_ascii=False) + "\n" for step in steps), encoding="utf-8")
