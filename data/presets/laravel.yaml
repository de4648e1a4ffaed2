# Differences from the real server:
# - links has only the previous, current and next page. Laravel adds the other page numbers, with "..." for gaps.
version: 1

collections:
  laravel:
    count: 95
    item: {id: "{{n}}", name: "{{name}}", email: "{{email}}", created_at: "{{time 2024-01-01T00:00:00Z 1h}}"}

endpoints:
  laravel:
    description: Laravel's paginate(); page numbers and URLs, until next_page_url is null
    path: /items
    paging: page
    size: {param: per_page, default: 15}
    invalid: default
    links: {prev_past_end: before}
    body:
      current_page: "{{page}}"
      data: "{{items}}"
      from: "{{from}}"
      to: "{{to}}"
      # Laravel counts an empty list as one page, where total_pages gives 0.
      last_page: "{{last}}"
      per_page: "{{size}}"
      total: "{{total}}"
      path: "{{origin}}{{path}}"
      first_page_url: "{{first_url}}"
      last_page_url: "{{last_url}}"
      next_page_url: "{{next_url}}"
      prev_page_url: "{{prev_url}}"
      links:
        - {url: "{{prev_url}}", label: "&laquo; Previous", active: false}
        - {url: "{{self_url}}", label: "{{page:string}}", active: true}
        - {url: "{{next_url}}", label: "Next &raquo;", active: false}
    errors:
      rate_limit:
        headers: {X-RateLimit-Limit: "60", X-RateLimit-Remaining: "0", X-RateLimit-Reset: "{{reset_epoch}}"}
        body: {message: Too Many Attempts.}
      server:
        body: {message: Server Error}
    skip: [short-page, empty-page, trailing-page, relative-links]
