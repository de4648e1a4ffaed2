# Differences from the real server:
# - It continues after a deleted starting_after, which some real resources refuse. To copy those, override it with
#   deleted_anchor: refuse.
version: 1

collections:
  stripe:
    count: 95
    item:
      id: "cus_{{n 14}}"
      object: customer
      name: "{{name}}"
      email: "{{email}}"
      balance: "{{int 0 50000}}"
      created: "{{epoch 2024-06-01T00:00:00Z -1h}}"
      livemode: false

endpoints:
  stripe:
    description: Stripe customers; starting_after or ending_before an id, until has_more is false
    path: /v1/customers
    paging: keyset
    position: starting_after
    before: ending_before
    size: {param: limit, default: 10, max: 100}
    # The SDKs append url to their base URL, so it must be the bare path.
    body: {object: list, url: "{{path}}", has_more: "{{has_more}}", data: "{{items}}"}
    errors:
      invalid:
        body:
          error: {type: invalid_request_error, param: "{{error_param?}}", message: "{{message}}"}
      cursor:
        body:
          error:
            type: invalid_request_error
            code: resource_missing
            param: "{{error_param}}"
            message: "No such customer: '{{error_value}}'"
      rate_limit:
        # The SDKs retry a 429 only when this header says so.
        headers: {Stripe-Should-Retry: "true"}
        body:
          error: {type: invalid_request_error, code: rate_limit, message: "{{message}}"}
      server:
        body:
          error: {type: api_error, message: "{{message}}"}
    # Stripe never sends Retry-After, so its SDKs do not read it.
    skip: [overlap, relative-links, rate-limit, rate-limit-date, move-to-tail]
