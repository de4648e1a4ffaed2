"""Released connectors, each judged by one command and one JSON file. docs/accuracy.md lists their faults."""

import json

from examples import check


def judge(venv, program, folder, settings, options):
    (folder / "settings.json").write_text(json.dumps(settings | {"start_date": "{{start}}"}))
    return check(venv, folder, *options.split(), "--connector-config", "settings.json", "--", program)


GITHUB = "--preset github --as-host api.github.com --stream issues"


def test_tap_github_ends_at_a_404_and_fails_after_a_rate_limit(tmp_path):
    settings = {"access_token": "made-up", "repository": "octo-org/hello-world"}
    options = f"{GITHUB} --protocol singer --scenario not-found --scenario rate-limit --scenario insert-few"
    report = judge("tap-github", "tap-github", tmp_path, settings, options)
    assert report.faults == {"not-found": "stopped-early", "rate-limit": "client-error"}


def test_source_github_loses_rows_to_page_numbers(tmp_path):
    settings = {"credentials": {"personal_access_token": "made-up"}, "repositories": ["octo-org/hello-world"]}
    options = f"{GITHUB} --protocol airbyte --sync --scenario delete-behind --scenario update-behind"
    report = judge("airbyte", "source-github", tmp_path, settings, f"{options} --scenario fail-resume")
    assert report.faults == {"delete-behind": "missing-row", "update-behind": "missing-row"}


def test_tap_slack_has_no_setting_for_its_host(tmp_path):
    options = "--preset slack --as-host www.slack.com --stream channels --protocol singer --scenario empty-page"
    report = judge("tap-slack", "tap-slack", tmp_path, {"token": "made-up"}, options)
    assert (list(report.scenarios), report.faults) == (["baseline", "empty-page"], {})
