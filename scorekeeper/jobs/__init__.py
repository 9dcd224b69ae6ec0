"""Long work. A view describes it as a `job.Job` and returns `pages.respond(request, job)`."""
