# Differences from the real server:
# - sort is ignored, and the page says that it is unsorted.
version: 1

collections:
  spring:
    count: 95
    item: {id: "{{n}}", name: "{{name}}", email: "{{email}}", createdAt: "{{time 2024-01-01T00:00:00Z 1h}}"}

endpoints:
  spring:
    description: A Spring Data Page; page numbers from 0, until last is true
    path: /items
    paging: page
    base: 0
    size: {param: size, default: 20, max: 2000}
    invalid: default
    body:
      content: "{{items}}"
      number: "{{page}}"
      size: "{{size}}"
      totalElements: "{{total}}"
      totalPages: "{{total_pages}}"
      numberOfElements: "{{count}}"
      first: "{{is_first}}"
      last: "{{is_last}}"
      empty: "{{is_empty}}"
      sort: &unsorted {empty: true, sorted: false, unsorted: true}
      pageable:
        pageNumber: "{{page}}"
        pageSize: "{{size}}"
        offset: "{{offset}}"
        sort: *unsorted
        paged: true
        unpaged: false
    errors:
      rate_limit: {body: {status: "{{status}}", error: Too Many Requests, path: "{{path}}"}}
      server: {body: {status: "{{status}}", error: Internal Server Error, path: "{{path}}"}}
    skip: [short-page, empty-page, trailing-page]
