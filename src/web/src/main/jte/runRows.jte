@import dev.bowsprit.web.dashboard.display.Badge
@import dev.bowsprit.web.dashboard.display.Formats
@import dev.bowsprit.web.dashboard.display.RunSummary
@import java.util.List
@param PageRequest request
@param List<RunSummary> runs
@param boolean withRepo
@param List<String> flaky = java.util.List.of()
<ul class="rows">
  @for(var run : runs)
    <li>
      <span class="state">@template.badge(Badge.of(run.state()))</span>
      <div class="grow">
        <a class="lead" href="${request.links().run(run.id())}">${run.job()}</a>
        @if(flaky.contains(run.id()))<span class="chip" title="The same code also passed">flaky</span>@endif
        <p class="muted">@template.runSubject(request, run, withRepo)</p>
      </div>
      <span class="aside">
        @if(run.started().isPresent())${Formats.length(run.duration(request.now()).get())} ·@endif
        @template.time(request, run.created())
      </span>
    </li>
  @endfor
</ul>
