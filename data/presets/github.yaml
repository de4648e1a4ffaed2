# Differences from the real server:
# - Its pages are numbered, with a link to the last. The real issues route has used cursors since April 2025, with no
#   rel="last". Other routes still page this way.
# - The X-RateLimit-* headers stand still.
version: 1

collections:
  github:
    count: 95
    updated: updated_at
    item:
      id: "{{n}}"
      number: "{{n}}"
      title: "{{sentence}}"
      state: open
      user: {login: "{{word}}", avatar_url: "{{image 128 128}}"}
      comments: "{{int 0 40}}"
      created_at: "{{time 2024-06-01T00:00:00Z -1h}}"
      updated_at: "{{time 2024-06-02T00:00:00Z -1h 2}}"

endpoints:
  github:
    description: GitHub issues, paged as its numbered routes are; page numbers and a Link header
    path: "/repos/{owner}/{repo}/issues"
    example: {owner: octo-org, repo: hello-world}
    paging: page
    size: {param: per_page, default: 30, max: 100}
    invalid: default
    filters:
      since: {field: updated_at, op: ">="}
    sort:
      fields: {created: created_at, updated: updated_at, comments: comments}
      order_param: direction
      default_order: desc
      invalid: default
    headers:
      # Every reply tells of the quota, and clients take one that does not for another server's.
      <<: &quota {X-RateLimit-Limit: "5000", X-RateLimit-Remaining: "4999", X-RateLimit-Reset: "1717286400"}
      Link: "{{link?}}"
    body: "{{items}}"
    errors:
      rate_limit:
        status: 403
        headers: {X-RateLimit-Limit: "5000", X-RateLimit-Remaining: "0", X-RateLimit-Reset: "{{reset_epoch}}"}
        body: {message: API rate limit exceeded for this user., status: "{{status:string}}"}
      server:
        headers: *quota
        body: {message: Server Error, status: "{{status:string}}"}
    skip: [empty-page, overlap, relative-links, move-to-tail]
  github-repository:
    description: The repository, which SDKs fetch before they list its issues
    path: "/repos/{owner}/{repo}"
    example: {owner: octo-org, repo: hello-world}
    headers: *quota
    body:
      id: 1
      name: "{{param repo}}"
      full_name: "{{param owner}}/{{param repo}}"
      owner: {login: "{{param owner}}"}
      url: "{{self_url}}"
  github-commits:
    description: No commits; connectors ask for them to see that they may read the repository
    path: "/repos/{owner}/{repo}/commits"
    example: {owner: octo-org, repo: hello-world}
    headers: *quota
    body: []
