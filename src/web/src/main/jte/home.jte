@param PageRequest request
@param HomePage.Model model
<header class="title">
  <h1>Repositories</h1>
  <p>Pick one to see why a pull request has not merged, how its jobs went and where its fixes have landed.</p>
</header>
<div id="repositories" data-live>
  @if(model.repositories().isEmpty() && !request.viewer().isWaitingForGitHub())
    <section class="card">
      @template.empty("No repository to show yet", "A repository appears once it has plugins in `plugins.yaml` and its first webhook arrives." + (request.viewer().isAdmin() ? "" : " Private ones are shown after you sign in."))
    </section>
  @endif
  <ul class="tiles">
    @for(var entry : model.repositories())
      <li class="card repo">
        <h2><a href="${request.links().pulls(entry.repo())}"><span>${entry.repo().owner()} /</span> ${entry.repo().name()}</a></h2>
        <p class="chips">
          @for(var plugin : entry.plugins())<span class="chip">${plugin}</span> @endfor
        </p>
        <p class="shortcuts">
          <a href="${request.links().pools(entry.repo())}">${entry.inPool() == 0 ? "Merge pools" : entry.inPool() + " in the pool"}</a>
          <a href="${request.links().backports(entry.repo())}">Backports</a>
          <a href="${request.links().runs(entry.repo())}">Jobs</a>
          <a href="${request.links().commands(entry.repo())}">Commands</a>
        </p>
      </li>
    @endfor
  </ul>
</div>
