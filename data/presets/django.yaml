# Differences from Django REST framework's PageNumberPagination, with page_size_query_param set:
# - A link keeps the order of the request's parameters. The framework sorts them by name.
version: 1

collections:
  django:
    count: 95
    item: {id: "{{n}}", name: "{{name}}", email: "{{email}}", created: "{{time 2024-01-01T00:00:00Z 1h}}"}

endpoints:
  django:
    description: Django REST framework's PageNumberPagination; next and previous URLs, and 404 past the end
    path: /items
    paging: page
    last_page: last
    size: {param: page_size, default: 20, invalid: default}
    links: {omit_first: true}
    past_end: error
    body: {count: "{{total}}", next: "{{next_url}}", previous: "{{prev_url}}", results: "{{items}}"}
    errors:
      invalid: &invalid-page {status: 404, body: {detail: Invalid page.}}
      past_end: *invalid-page
      rate_limit: {body: {detail: Request was throttled.}}
      server: {body: {detail: A server error occurred.}}
    skip: [short-page, empty-page, trailing-page, relative-links]
