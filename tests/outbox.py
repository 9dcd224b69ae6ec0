"""A look into a browser's outbox, for any driver."""

# Resolves to what waits, of every game.
WAITING = """async () => {
    const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
    const name = `scorekeeper-outbox:${document.querySelector("meta[name=phone]").content}`;
    const database = await done(indexedDB.open(name));
    const queues = await done(database.transaction("queues").objectStore("queues").getAll());
    database.close();
    return queues.flatMap(({ items }) => items);
}"""
