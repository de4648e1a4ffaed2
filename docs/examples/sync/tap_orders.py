"""A Singer tap. It knows nothing of mockpager."""

from typing import Any

from singer_sdk import RESTStream, Stream, Tap
from singer_sdk import typing as th
from singer_sdk.helpers.types import Context


class Orders(RESTStream[str]):
    name = "orders"
    path = "/orders"
    primary_keys = ("id",)
    replication_key = "updated_at"
    records_jsonpath = "$.data[*]"
    next_page_token_jsonpath = "$.next"
    schema = th.PropertiesList(
        th.Property("id", th.StringType),
        th.Property("version", th.IntegerType),
        th.Property("updated_at", th.DateTimeType),
    ).to_dict()

    @property
    def url_base(self) -> str:
        return self.config["api_url"]

    def get_url_params(self, context: Context | None, next_page_token: str | None) -> dict[str, Any]:
        since = self.get_starting_timestamp(context)
        return {"updated_since": since.isoformat(), "cursor": next_page_token}


class TapOrders(Tap):
    name = "tap-orders"
    config_jsonschema = th.PropertiesList(
        th.Property("api_url", th.StringType, required=True),
        th.Property("start_date", th.DateTimeType, required=True),
    ).to_dict()

    def discover_streams(self) -> list[Stream]:
        return [Orders(self)]


if __name__ == "__main__":
    TapOrders.cli()
