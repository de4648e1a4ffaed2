# Differences from the real server:
# - Only the bounds on lastModifiedDateTime are read from $filter, as if all were joined by "and".
# - $top is the page size, as in Microsoft Graph, and $skip is a 400. In the standard, $top bounds the whole list and
#   $skip passes over items.
version: 1

collections:
  odata:
    count: 95
    updated: lastModifiedDateTime
    item:
      id: "{{n}}"
      displayName: "{{name}}"
      mail: "{{email}}"
      createdDateTime: "{{time 2024-01-01T00:00:00Z 1h}}"
      lastModifiedDateTime: "{{time 2024-06-01T00:00:00Z 2h 2}}"

endpoints:
  odata:
    description: OData server-driven paging; $skiptoken, until @odata.nextLink is absent
    path: /items
    paging: cursor
    position: $skiptoken
    size: {param: $top, default: 20, max: 999}
    filters:
      $filter:
        - {prefix: lastModifiedDateTime gt, field: lastModifiedDateTime, op: ">"}
        - {prefix: lastModifiedDateTime ge, field: lastModifiedDateTime, op: ">="}
        - {prefix: lastModifiedDateTime lt, field: lastModifiedDateTime, op: "<"}
        - {prefix: lastModifiedDateTime le, field: lastModifiedDateTime, op: "<="}
    sort:
      param: $orderby
      fields: {id: id, createdDateTime: createdDateTime, lastModifiedDateTime: lastModifiedDateTime}
      invalid: default
    unsupported: [$skip]
    headers: {OData-Version: "4.0"}
    body: {"@odata.count": "{{total}}", value: "{{items}}", "@odata.nextLink": "{{next_url?}}"}
    errors:
      invalid: &error {body: {error: {code: "{{code}}", message: "{{message}}", target: "{{error_param?}}"}}}
      rate_limit: *error
      server: *error
    skip: [overlap, move-to-tail]
