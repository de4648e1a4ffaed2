services:
  mockpager:
    build: ../.. # the folder with mockpager's Dockerfile
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./:/config:ro"]
    environment:
      MOCKPAGER_CONFIG: /config/shop.yaml
      MOCKPAGER_CONTROL_TOKEN: ${MOCKPAGER_CONTROL_TOKEN:?set it to a secret of your own}
      MOCKPAGER_LATENCY: 100ms..400ms
  app:
    image: your-app
    environment:
      API_URL: http://mockpager:8080
      MOCKPAGER_CONTROL_TOKEN: ${MOCKPAGER_CONTROL_TOKEN} # for tests that steer the server
    depends_on:
      mockpager: {condition: service_healthy}
