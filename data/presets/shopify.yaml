# Differences from the real server:
# - For a refused parameter, errors is a message. Shopify sends an object, keyed by the parameter.
# - fields, and filters that are not listed below, are ignored, also beside page_info. Shopify refuses any filter there.
version: 1

collections:
  shopify:
    count: 95
    updated: updated_at
    item:
      id: "{{n}}"
      admin_graphql_api_id: "gid://shopify/Product/{{n}}"
      title: "Product {{n}}"
      handle: "product-{{n}}"
      vendor: "{{pick Acme Globex Initech}}"
      status: "{{pick active draft archived}}"
      created_at: "{{time_as 2024-01-01T09:00:00-05:00 1h}}"
      updated_at: "{{time_as 2024-06-01T09:00:00-05:00 2h 2}}"

endpoints:
  shopify:
    description: Shopify products; page_info from a Link header, beside which filters are refused
    path: "/admin/api/{version}/products.json"
    example: {version: 2025-01}
    paging: cursor
    position: page_info
    size: {param: limit, default: 50, max: 250}
    filters:
      status: {field: status, op: in}
      vendor: vendor
      since_id: {field: id, op: ">"}
      created_at_min: {field: created_at, op: ">="}
      created_at_max: {field: created_at, op: "<="}
      updated_at_min: {field: updated_at, op: ">="}
      updated_at_max: {field: updated_at, op: "<="}
    sort: {param: order, fields: {id: id, created_at: created_at, updated_at: updated_at}, invalid: default}
    cursor_params: forbidden
    unsupported: [page]
    headers:
      Link: ['<{{prev_url?}}>; rel="previous"', '<{{next_url?}}>; rel="next"']
    body: {products: "{{items}}"}
    errors:
      invalid: &error {body: {errors: "{{message}}"}}
      cursor: {body: {errors: {page_info: Invalid value.}}}
      rate_limit:
        headers: {X-Shopify-Shop-Api-Call-Limit: 40/40, Retry-After: "{{retry_after?}}.0"}
        body: {errors: "{{message}}"}
      server: *error
    # Its Link has only previous and next, and its Retry-After is always a number.
    skip: [overlap, relative-links, move-to-tail, extra-links, rate-limit-date]
