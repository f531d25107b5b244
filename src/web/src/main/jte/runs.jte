@import dev.bowsprit.support.report.Run
@import dev.bowsprit.web.dashboard.display.Badge
@import dev.bowsprit.web.dashboard.display.Formats
@import dev.bowsprit.web.dashboard.display.RunSummary
@param PageRequest request
@param PageView view
@param RunsPage.Model model
!{var filter = RunsPage.filterOf(request);}
<header class="title"><h1>${view.title()}</h1></header>
<form class="filters" role="search" action="${request.links().to("/runs")}">
  <label class="grow">Job <input name="job" value="${filter.job().orElse("")}" list="job-names" placeholder="its exact name"></label>
  <datalist id="job-names">
    @for(var job : model.runs().stream().map(RunSummary::job).distinct().sorted().toList())<option value="${job}"></option>@endfor
  </datalist>
  <label>Repository <input name="repo" value="${filter.repo().map(Object::toString).orElse("")}" placeholder="org/repo"></label>
  <label>Pull request <input name="pull" type="number" min="1" max="999999999" value="${filter.pullRequest().map(String::valueOf).orElse("")}"></label>
  @template.choice("type", Run.Type.values(), filter.type(), type -> Formats.capitalized(Formats.lower(type)))
  @template.choice("state", Run.State.values(), filter.state(), state -> Badge.of((Run.State) state).text())
  <p class="actions">
    <button>Filter</button>
    @if(RunsPage.isNarrow(filter) || filter.repo().isPresent())<a class="button" href="${request.links().to("/runs")}">Clear</a>@endif
  </p>
</form>
!{boolean followsRerun = request.field("rerun").isPresent();}
@if(followsRerun)<p class="notice good" role="status">The rerun is accepted. It is listed below once it is queued.</p>@endif
<div id="runs" data-live data-refresh="${followsRerun ? 5 : 15}">
  @if(model.statistics().isPresent())@template.jobHistory(request, model.statistics().get(), model.runs())@endif
  <section class="card">
    @if(!model.runs().isEmpty())
      @template.runRows(request, model.runs(), filter.repo().isEmpty(), model.flaky())
    @elseif(model.next().isPresent())
      @template.empty("None among the latest runs", "There may be older ones.")
    @elseif(request.field("before").isPresent())
      @template.empty("Nothing older", "The list ends before this page.")
    @elseif(RunsPage.isNarrow(filter))
      @template.empty("No run matches", "A job's name must be exact. Clear a filter to see more.")
    @elseif(model.runner().isEmpty())
      @template.empty("Bowsprit runs no jobs here", "Start it with `--job-runner` and `--job-config-path` to run Prow's jobs. Runs of GitHub Actions stay on GitHub.")
    @else
      @template.empty("No run yet", "Push to a pull request, or comment `/test all` on one.")
    @endif
  </section>
  @template.older(request, model.next())
</div>
@if(!model.jobs().isEmpty())
  <details class="card padded configured">
    <summary>${Formats.count(model.jobs().size(), "job")} in the central configuration</summary>
    <ul>
      @for(var job : model.jobs())
        <li>
          <a href="${request.links().history(job.name(), job.repo())}">${job.name()}</a>
          <span class="muted">${Formats.lower(job.type())}${job.leftTo().map(agent -> ", left to " + agent).orElse("")}</span>
        </li>
      @endfor
    </ul>
  </details>
@endif
