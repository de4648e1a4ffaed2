# A draft. Check each guess, then: mockpager serve --config FILE
version: 1
collections:
  books:
    count: 95
    id: id
    item:
      id: "{{n}}"
      state: "{{pick shelved lent}}"
      added: "{{time_as 2024-01-01 24h}}"
endpoints:
  books:
    path: /v1/books
    paging: cursor
    position: cursor
    size: {param: limit, default: 20, max: 100}
    body:
      books: "{{items}}"
      next_cursor: "{{next}}"
