# Differences from the real server:
# - Any TableName is served, in the order of its keys. DynamoDB orders partitions by a hash. Your own items need pk and
#   sk.
# - A page ends at 1,000 items, not at 1 MB.
# - A full last page has no LastEvaluatedKey. A real one has, and it leads to an empty page, as in the trailing-page
#   scenario.
# - FilterExpression is ignored, and a scan of several segments is refused.
version: 1

collections:
  dynamodb:
    count: 95
    id: sk.S
    item:
      # A partition for each day, with seven orders in it.
      pk: {S: "{{time_as 2024-01-01 1d 7}}"}
      sk: {S: "order-{{n 6}}"}
      customer: {S: "{{name}}"}
      total: {N: "{{number 5 500 2:string}}"}
      paid: {BOOL: "{{bool}}"}

endpoints:
  dynamodb:
    description: A DynamoDB Scan; ExclusiveStartKey in a JSON body, until LastEvaluatedKey is absent
    path: /
    methods: [POST]
    match_headers: {X-Amz-Target: DynamoDB_20120810.Scan}
    paging: keyset
    position: ExclusiveStartKey
    key: [pk, sk]
    key_as: object
    size: {param: Limit, default: 1000, max: 1000}
    # Each worker of a parallel scan would get the whole table, which is right only if it is alone.
    unsupported: [{param: Segment, unless: 0}, {param: TotalSegments, unless: 1}]
    headers: &amz-json {Content-Type: application/x-amz-json-1.0}
    body: {Count: "{{count}}", Items: "{{items}}", LastEvaluatedKey: "{{next?}}", ScannedCount: "{{count}}"}
    errors:
      invalid:
        headers: *amz-json
        body: {__type: "com.amazon.coral.validate#ValidationException", message: "{{message}}"}
      rate_limit:
        status: 400
        headers: *amz-json
        body:
          __type: "com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException"
          message: "{{message}}"
      server:
        headers: *amz-json
        body: {__type: "com.amazonaws.dynamodb.v20120810#InternalServerError", message: "{{message}}"}
    # An item's key cannot change, and AWS throttles without Retry-After.
    skip: [overlap, move-to-head, rate-limit]
