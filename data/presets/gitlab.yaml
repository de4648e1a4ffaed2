# Differences from the real server:
# - There is no last_activity_at to filter or sort by.
version: 1

collections:
  gitlab:
    count: 95
    updated: updated_at
    item:
      id: "{{n}}"
      name: "Project {{n}}"
      path: "project-{{n}}"
      description: "{{sentence}}"
      visibility: "{{pick public internal private}}"
      star_count: "{{int 0 500}}"
      created_at: "{{time 2024-06-01T00:00:00Z -1h}}"
      updated_at: "{{time_as 2024-06-02T00:00:00.000Z -1h 2}}"

endpoints:
  gitlab:
    description: GitLab projects; page numbers, a Link header and X-Page headers
    path: /api/v4/projects
    paging: page
    size: {param: per_page, default: 20, max: 100}
    filters:
      updated_after: {field: updated_at, op: ">="}
      updated_before: {field: updated_at, op: "<="}
    sort:
      param: order_by
      fields: {id: id, created_at: created_at, updated_at: updated_at}
      order_param: sort
      default_order: desc
      invalid: default
    links: {prev_past_end: none}
    headers:
      Link:
        - '<{{prev_url?}}>; rel="prev"'
        - '<{{next_url?}}>; rel="next"'
        - '<{{first_url}}>; rel="first"'
        - '<{{last_url}}>; rel="last"'
      X-Page: "{{page}}"
      X-Per-Page: "{{size}}"
      X-Next-Page: "{{next:string}}"
      X-Prev-Page: "{{prev:string}}"
      X-Total: "{{total}}"
      # GitLab counts an empty list as one page, where total_pages gives 0.
      X-Total-Pages: "{{last}}"
    body: "{{items}}"
    errors:
      invalid:
        body: {error: "{{error_param}} is invalid"}
      rate_limit:
        headers:
          Content-Type: text/plain
          RateLimit-Limit: "2000"
          RateLimit-Remaining: "0"
          RateLimit-Reset: "{{reset_epoch}}"
        body: Retry later
      server:
        body: {message: "{{status}} Server Error"}
    skip: [overlap, relative-links, move-to-tail]
