# What a bare `mockpager serve` serves. It is an ordinary config: copy from it freely.
version: 1

collections:
  products:
    count: 34
    id: sku
    item:
      name: "Product {{n}}"
      sku: "SKU-{{n 6}}"
      manufacturer_name: "{{company}}"
      free_ship_text: "{{pick 'Free shipping' 'Free shipping over $50' 'Ships in 2 days'}}"
      image_url: "{{image 400 400}}"
      # The two ranges do not overlap, so the sale price is never the higher.
      list_price: "{{number 80 200 2}}"
      sale_price: "{{number 40 80 2}}"
      average_overall_rating: "{{number 0 5 1}}"
      number_of_reviews: "{{int 0 2000}}"
      show_sale_banner: "{{bool 0.3}}"
      is_favorited: "{{bool 0.1}}"
  users:
    count: 12
    item:
      id: "{{n}}"
      email: "{{email}}"
      first_name: "{{first_name}}"
      last_name: "{{last_name}}"
      avatar: "{{image 128 128}}"
  items:
    count: 95
  photos:
    count: 200
    item:
      id: "{{n}}"
      width: 1920
      height: 1280
      url: "{{image 1920 1280}}"
      photographer: "{{name}}"
      photographer_url: "{{image 256 256}}"
      photographer_id: "{{int 1000 999999}}"
      avg_color: "{{color}}"
      src:
        original: "{{image 1920 1280}}"
        large2x: "{{image 1880 1253}}"
        large: "{{image 940 627}}"
        medium: "{{image 525 350}}"
        small: "{{image 195 130}}"
        portrait: "{{image 800 1200}}"
        landscape: "{{image 1200 627}}"
        tiny: "{{image 280 200}}"
      liked: "{{bool 0.1}}"
      alt: "Photo {{n}}"
  elements:
    count: 480
    item: {id: "{{n}}", name: "Element {{n}}"}

endpoints:
  products:
    description: A category response; stop at the first short page
    path: ["/products/{page}", /products]
    paging: page
    size: {param: per_page, default: 10}
    errors: &quota
      rate_limit:
        headers: {X-RateLimit-Limit: "60", X-RateLimit-Remaining: "0", X-RateLimit-Reset: "{{reset_epoch}}"}
    body:
      response: &category
        category_id: 1000
        category_name: My Category
        current_page: "{{page}}"
        product_count: "{{total}}"
        product_collection: "{{items}}"
  category:
    description: The same, with a list for each category
    path: "/categories/{category_id}/products"
    collection: products
    paging: page
    size: {param: per_page, default: 10}
    vary_by: category_id
    errors: *quota
    example: {category_id: 1000}
    body:
      response:
        <<: *category
        category_id: "{{param category_id:int}}"
  users:
    description: Page and page count; stop when page reaches total_pages
    path: /api/users
    paging: page
    size: {param: [per_page, pageSize], default: 6}
    errors: *quota
    body: {page: "{{page}}", per_page: "{{size}}", total: "{{total}}", total_pages: "{{total_pages}}", data: "{{items}}"}
  items:
    description: A bare array; stop at an empty page
    path: /items
    paging: page
    size: {param: per_page, default: 20}
    headers: {X-Total-Count: "{{total}}", Link: "{{link?}}"}
    body: "{{items}}"
    errors: *quota
    skip: [short-page, empty-page]
  photos:
    description: Next-page URLs, with a list for each query; stop when next_page is absent
    path: [{path: /v1/search, required: query}, /v1/curated]
    paging: page
    size: {param: per_page, default: 15, max: 80}
    vary_by: query
    example: {query: cars}
    errors: *quota
    body:
      page: "{{page}}"
      per_page: "{{size}}"
      photos: "{{items}}"
      total_results: "{{total}}"
      next_page: "{{next_url?}}"
      prev_page: "{{prev_url?}}"
    skip: [overlap, relative-links]
  elements-start:
    description: Starts in the middle of the list, or at the element that focus names
    path: /elements/start
    collection: elements
    paging: page
    position: first_page
    start: 3
    focus: focus
    errors: *quota
    size: {param: per_page, default: 30}
    body:
      total_elements: "{{total}}"
      data: "{{items}}"
      first_page: "{{page}}"
      per_page: "{{size}}"
      focus_id: "{{focus_id?}}"
      focus_index: "{{focus_index?}}"
  elements:
    description: The pages on either side of elements-start
    path: /elements
    paging: page
    position: [page_number, page]
    errors: *quota
    size: {param: per_page, default: 30}
    body: {data: "{{items}}", page_number: "{{page}}", per_page: "{{size}}"}
