"""Prints a score as Markdown."""

from Accuracy.checking import Report
from Accuracy.scoring import Score


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"


def print_totals(score: Score) -> None:
    print("| Figure | Value |\n|---|---|")
    print(f"| Correct clients blamed | {len(score.blamed)} of {len(score.correct)} |")
    subtle = set(score.subtle)
    blatant = score.killers.keys() - subtle
    print(f"| Killed, of the mutants that pass the baseline | {_share(len(subtle - set(score.missed)), len(subtle))} |")
    print(f"| Of those, killed with the cause named first | {_share(len(subtle & set(score.named)), len(subtle))} |")
    print(f"| Failing the baseline, with the cause first | {_share(len(blatant & set(score.named)), len(blatant))} |")
    print(f"| Left out: mutants that only give up | {len(score.gave_up)} |")
    print(f"| Left out: mutants equivalent to a correct client | {len(score.equivalent)} |")


def print_scenarios(score: Score, scenarios: list[str]) -> None:
    print("\n| Scenario | Mutants killed | By it alone |\n|---|---|---|")
    for name in scenarios:
        print(f"| `{name}` | {score.kills(name)} | {score.sole_kills(name)} |")


def print_list(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}:\n")
        print("\n".join(f"- {line}" for line in lines))


def print_details(score: Score, reports: dict[str, Report]) -> None:
    print_list("Killed without the cause first", [f"`{name}`: {reports[name].summary}" for name in score.misnamed])
    print_list("Only give up", [f"`{name}`" for name in score.gave_up])
    print_list("Problems", score.problems)
