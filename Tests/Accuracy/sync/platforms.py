"""Correct taps and sources that count on what their platform does. Each becomes a program of its own."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace

from Accuracy.corpus import HERE
from Accuracy.sync.connectors import CORRECT, connector
from Accuracy.sync.kit import LAG, START, GaveUp, emit, fetch, given_state, instant, iso, pages, time


def discovering(endpoint: str) -> Callable[[Callable], Callable]:
    """An Airbyte source that is run with --connector-config, so that its catalog counts."""

    def register(function: Callable) -> Callable:
        connector(endpoint, protocol="airbyte")(function)
        subject = CORRECT["sync." + function.__name__.replace("_", "-")]
        config = os.path.relpath(HERE / "sync/platforms.json")
        CORRECT[subject.name] = replace(subject, demands=f"{subject.demands} --connector-config {config}")
        return function

    return register


@connector("orders", protocol="singer")
def tap_with_a_composite_key(url: str) -> None:
    emit(type="SCHEMA", stream="orders", schema={}, key_properties=["shop", "id"])
    for page in pages(url, since=iso(instant(given_state().get("at", START)) - LAG)):
        for row in page:
            emit(type="RECORD", stream="orders", record={**row, "shop": "north"})
        emit(type="STATE", value={"at": page[-1]["updated_at"]})


@connector("tickets", protocol="singer")
def tap_of_table_versions(url: str) -> None:
    """Reads everything as a new version, which then replaces the old one."""
    version, since = time.time_ns(), START
    emit(type="SCHEMA", stream="tickets", schema={}, key_properties=["id"])
    for page in pages(url, since=since):
        for row in page:
            emit(type="RECORD", stream="tickets", record=row, version=version)
    emit(type="ACTIVATE_VERSION", stream="tickets", version=version)


@connector("contacts", protocol="singer")
def tap_of_soft_deletes(url: str) -> None:
    emit(type="SCHEMA", stream="contacts", schema={}, key_properties=["id"])
    for page in pages(url, since=given_state().get("at")):
        for row in page:
            deleted_at = row["modified"] if row["archived"] else None
            emit(type="RECORD", stream="contacts", record={**row, "_sdc_deleted_at": deleted_at})
        emit(type="STATE", value={"at": page[-1]["modified"]})


@discovering("tickets")
def source_of_full_refreshes(url: str) -> None:
    """Like the CDK's, it resumes from a page, and reads nothing if its state says that it is complete."""
    if "discover" in sys.argv:
        stream = {"name": "tickets", "supported_sync_modes": ["full_refresh"]}
        return emit(type="CATALOG", catalog={"streams": [stream]})
    state = given_state()[0]["stream"]["stream_state"] if given_state() else {}
    while not state.get("__ab_full_refresh_sync_complete"):
        body = fetch(url, cursor=state.get("cursor"))
        for row in body["data"]:
            emit(type="RECORD", record={"stream": "tickets", "data": row})
        state = {"cursor": body["next"]} if body["next"] else {"__ab_full_refresh_sync_complete": True}
        own = {"stream_descriptor": {"name": "tickets"}, "stream_state": state}
        emit(type="STATE", state={"type": "STREAM", "stream": own})
    return None


@connector("tickets", protocol="airbyte")
def source_with_its_own_catalog(url: str) -> None:
    """Only the mark in its state shows that it is a full refresh."""
    if given_state():
        return
    for page in pages(url):
        for row in page:
            emit(type="RECORD", record={"stream": "tickets", "data": row})
    own = {"stream_descriptor": {"name": "tickets"}, "stream_state": {"__ab_full_refresh_sync_complete": True}}
    emit(type="STATE", state={"type": "STREAM", "stream": own})


@discovering("tickets")
def source_of_newest_copies_first(url: str) -> None:
    """Its state is of the legacy kind."""
    if "discover" in sys.argv:
        stream = {"name": "tickets", "supported_sync_modes": ["incremental"], "default_cursor_field": ["updated_at"]}
        return emit(type="CATALOG", catalog={"streams": [{**stream, "source_defined_primary_key": [["id"]]}]})
    since = given_state()["at"] if "--state" in sys.argv else START
    rows = [row for page in pages(url, since=since) for row in page]
    for row in sorted(rows, key=lambda row: row["updated_at"], reverse=True):
        emit(type="RECORD", record={"stream": "tickets", "data": row})
    return emit(type="STATE", state={"data": {"at": rows[-1]["updated_at"] if rows else since}})


@discovering("notes")
def source_that_chatters(url: str) -> None:
    """It logs to stdout, traces its errors, and has a namespace and a global state."""
    name = {"name": "notes", "namespace": "crm"}
    if "discover" in sys.argv:
        return emit(type="CATALOG", catalog={"streams": [{**name, "supported_sync_modes": ["incremental"]}]})
    newest = since = given_state()[0]["global"]["shared_state"]["at"] if given_state() else START
    try:
        for page in pages(url, since=since, sort="-updated_at"):
            print("INFO got a page")
            for row in page:
                emit(type="RECORD", record={"stream": "notes", "namespace": "crm", "data": row})
            newest = max(newest, page[0]["updated_at"], key=instant)
    except GaveUp as error:
        emit(type="TRACE", trace={"type": "ERROR", "emitted_at": 0, "error": {"message": str(error)}})
        status = {"stream_descriptor": name, "status": "INCOMPLETE"}
        emit(type="TRACE", trace={"type": "STREAM_STATUS", "emitted_at": 0, "stream_status": status})
        sys.exit(1)
    return emit(type="STATE", state={"type": "GLOBAL", "global": {"shared_state": {"at": newest}, "stream_states": []}})
