@import dev.bowsprit.support.report.Backports
@import dev.bowsprit.api.github.Item
@import dev.bowsprit.web.dashboard.display.Badge
@param PageRequest request
@param PullPage.Model model
@if(model.merging().isPresent())
  !{var merging = model.merging().get();}
  <section class="card verdict ${merging.unmet().isEmpty() ? "good" : "warn"}" id="merging">
    <header>
      <h2>${merging.unmet().isEmpty() ? "Ready to merge" : "Why it has not merged"}</h2>
      <span class="aside">checked @template.time(request, merging.time())</span>
    </header>
    <ul class="rows">
      @for(var condition : merging.unmet())
        <li>
          <span class="mark warn">@template.icon(Badge.Tone.WARN)</span>
          <div class="grow">
            <p class="condition">
              <span class="lead">@template.inlineCode(condition.problem())</span>
              <span class="who" title="Who can clear it"><svg class="sign" viewBox="0 0 16 16" role="img" aria-label="Who can clear it:"><path d="M8 2a2.6 2.6 0 1 0 0 5.2A2.6 2.6 0 0 0 8 2M2.8 14c0-5 10.4-5 10.4 0"/></svg>${condition.who()}</span>
            </p>
            <p class="muted">@template.inlineCode(condition.remedy())</p>
          </div>
        </li>
      @endfor
      @if(merging.unmet().isEmpty())
        <li>
          <span class="mark good">@template.icon(Badge.Tone.GOOD)</span>
          <p class="grow lead">${model.pull().summary().orElse("")}</p>
        </li>
      @endif
      @if(merging.place().isPresent())
        <li>
          <span class="mark busy">@template.icon(Badge.Tone.BUSY)</span>
          <p class="grow">Number ${merging.place().get()} in <a href="${request.links().pools(model.repo())}">the queue</a>@if(merging.batch().size() > 1), in a batch of ${merging.batch().size()} that is under way@endif.</p>
        </li>
      @endif
    </ul>
  </section>
@elseif(model.pull().state() == Item.State.OPEN)
  <section class="card" id="merging">
    <header><h2>Merging</h2></header>
    <ul class="rows">
      @for(var label : model.blockingLabels())
        <li>
          <span class="mark warn">@template.icon(Badge.Tone.WARN)</span>
          <div class="grow">
            <p class="lead">It has the label ${label.name()}.</p>
            <p class="muted">@template.inlineCode(label.meaning().orElse(""))</p>
          </div>
        </li>
      @endfor
    </ul>
    @template.empty("No merge pool has looked at this", "People merge it by hand, unless a merge query in `config.yaml` covers this repository.")
  </section>
@endif
@for(var panel : model.panels())
  <section class="card" data-plugin="${panel.plugin()}">
    <header><h2>${panel.title()}</h2></header>
    <ul class="rows">
      @for(var row : panel.rows())
        <li>
          @template.mark(Badge.of(row.state()))
          <div class="grow"><p class="lead">@template.inlineCode(row.text())</p></div>
          @if(row.detail().isPresent())<span class="aside">@template.inlineCode(row.detail().get())</span>@endif
        </li>
      @endfor
    </ul>
  </section>
@endfor
@if(!model.runs().isEmpty())
  <section class="card" id="jobs">
    <header>
      <h2>Jobs</h2>
      <a class="aside" href="${request.links().runs(model.repo())}&amp;pull=${model.pull().number()}">All runs</a>
    </header>
    @template.runRows(request = request, runs = model.runs(), withRepo = false)
  </section>
@endif
@if(!model.backports().isEmpty())
  <section class="card" id="backports">
    <header>
      <h2>Backports</h2>
      <a class="aside" href="${request.links().backports(model.repo())}">Board</a>
    </header>
    <ul class="rows">
      @for(var cell : model.backports())
        <li>
          <span class="state">@template.badge(Badge.of(cell.backport().state()))</span>
          <div class="grow">
            <p class="lead"><code>${cell.backport().branch()}</code></p>
            @template.backportDetails(request, model.repo(), cell)
          </div>
          @if(cell.backport().requester().isPresent())<span class="aside">${cell.backport().state() == Backports.State.SKIPPED ? "skipped" : "asked"} by ${cell.backport().requester().get().toString()}</span>@endif
        </li>
      @endfor
    </ul>
  </section>
@endif
