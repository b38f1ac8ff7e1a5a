# Every built-in type that can be new, with the inputs that add resources.
site: { type: host.appservice, uses: [orders, files, vault], insights: true, image: 'example.azurecr.io/site:1' }
api:
  type: host.containerapp
  uses: [site, worker, orders, legacy, cache, catalog, reviews, files, jobs, clicks, vault, chat, agents, find]
  access: { jobs: send }
worker: { type: host.containerapp, uses: [api, jobs], access: { jobs: receive } }
orders: { type: db.postgres }
legacy: { type: db.mysql }
cache: { type: db.managedredis }
catalog: { type: db.cosmos, containers: [{ name: products, partitionKey: /category }] }
reviews: { type: db.mongo }
files: { type: storage, containers: [uploads] }
jobs: { type: messaging.servicebus, queues: [mail], topics: [sales], subscriptions: { sales: [audit] } }
clicks: { type: messaging.eventhubs, hubs: [pages] }
vault: { type: keyvault }
chat: { type: ai.openai.model }
agents: { type: ai.project, models: [{ model: gpt-4.1 }] }
find: { type: ai.search }
