# Serve this with: mockpager serve --config FILE
version: 1

collections:
  orders:
    count: 120                 # or your own data: `file: orders.csv` in place of count and item
    item:
      id: "ord_{{n}}"
      customer: "{{name}}"
      total: "{{number 5 500 2}}"
      status: "{{pick open paid shipped}}"

endpoints:
  orders:
    path: /v1/orders
    paging: cursor             # or page, offset, keyset
    position: after
    size: {param: limit, default: 20, max: 100}
    filters: {status: status}
    body: {data: "{{items}}", next: "{{next}}", total: "{{total}}"}

# rules:
#   - {when: {page: 1}, insert: 2}
#   - {when: {page: 3}, times: 1, fail: 503}
