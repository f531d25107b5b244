@import dev.bowsprit.api.text.Markdown
@import dev.bowsprit.support.report.Pools
@import dev.bowsprit.web.dashboard.display.Badge
@import dev.bowsprit.web.dashboard.display.Formats
@param PageRequest request
@param PageView view
@param PoolsPage.Model model
!{var links = request.links();}
<header class="title">
  <h1>Merge pools</h1>
  <p>Pull requests that are ready wait here to be tested and merged, in this order.</p>
</header>
<div class="columns" id="pools" data-live data-refresh="15">
  <div>
    @if(model.pools().isEmpty())
      <section class="card">
        @template.empty(model.keptOut().isEmpty() ? "Nothing is waiting to merge" : "Nothing is ready to merge", "A pull request joins when it meets a merge query in `config.yaml`. Comment `/why` on one to learn what it lacks.")
      </section>
    @endif
    @for(var pool : model.pools())
      <section class="card">
        <header>
          <h2>${pool.repo().toString()} <code>${pool.branch()}</code></h2>
          @template.badge(Badge.of(pool.action()))
        </header>
        @for(var blocker : pool.blockers())
          <p class="notice bad">Blocked by <a href="${blocker.url().toString()}">#${blocker.number()}</a>: <bdi>${blocker.title()}</bdi></p>
        @endfor
        @if(!pool.trials().isEmpty() && !pool.queue().isEmpty())
          <ol class="chain" aria-label="Trials; each contains those before it">
            @for(var trial : pool.trials())
              <li>
                @template.badge(Badge.of(trial.state()))
                <p class="lead">@for(int number : trial.pulls())<a href="${links.pull(pool.repo(), number)}">#${number}</a> @endfor</p>
                @if(trial.started().isPresent())
                  <p class="muted">
                    in @if(trial.draft().isPresent())<a href="${pool.queue().get(0).url().resolve(trial.draft().get().toString()).toString()}">draft #${trial.draft().get()}</a>@else<code>${trial.branch().orElseThrow()}</code>@endif,
                    started @template.time(request, trial.started().get())
                  </p>
                  @if(!trial.awaited().isEmpty())<p class="muted">Needs <bdi>${Markdown.series(trial.awaited().stream().limit(5), trial.awaited().size(), "and")}</bdi></p>@endif
                @elseif(trial.state() != Pools.TrialState.STARTING)
                  <p class="muted">Its result was known without a run.</p>
                @endif
              </li>
            @endfor
          </ol>
        @endif
        <ol class="rows queue">
          @for(var member : pool.queue())
            <li>
              <div class="grow">
                <a class="lead" href="${links.pull(pool.repo(), member.number())}"><bdi>${member.title()}</bdi></a>
                <p class="muted">#${member.number()} by ${member.author()}@if(pool.batch().contains(member.number())), in the batch@endif</p>
                <p class="muted">${model.waitsFor().getOrDefault(pool.repo().item(member.number()), "")}</p>
              </div>
              @template.badge(Badge.of(member.tests()))
            </li>
          @endfor
        </ol>
      </section>
    @endfor
    @if(!model.keptOut().isEmpty())
      <section class="card" id="kept-out">
        <header><h2>Kept out for now</h2><span class="aside">they meet a query, and something is in their way</span></header>
        <ul class="rows">
          @for(var out : model.keptOut())
            <li>
              <span class="mark warn">@template.icon(Badge.Tone.WARN)</span>
              <div class="grow">
                <a class="lead" href="${links.pull(out.repo(), out.pull().number())}"><bdi>${out.pull().caption()}</bdi></a>
                <p class="muted">${view.repo().isEmpty() ? out.repo().toString() : ""}#${out.pull().number()} into <code>${out.pull().branch()}</code></p>
                <p class="muted">${out.pull().summary().orElse("")}</p>
              </div>
            </li>
          @endfor
        </ul>
      </section>
    @endif
  </div>
  <section class="card" id="history">
    <header><h2>History</h2></header>
    @if(model.history().isEmpty())
      @template.empty("No history yet", "Each test that a pool starts and each merge is noted here.")
    @endif
    <ol class="rows">
      @for(var step : model.history())
        !{var action = Badge.of(step.action());}
        <li>
          <span class="state">@template.badge(step.error().isEmpty() || PoolsPage.Step.isRoutine(step.action()) ? action : new Badge(Badge.Tone.BAD, action.text()))</span>
          <div class="grow">
            @for(var pull : step.titles())
              <p><a href="${links.pull(step.repo(), pull.number())}">#${pull.number()}</a> <bdi>${pull.title().orElse("")}</bdi></p>
            @endfor
            <p class="muted">${view.repo().isEmpty() ? step.repo().toString() : ""} <code>${step.branch()}</code> at ${Formats.commit(step.base())}</p>
            @if(step.error().isPresent())<p class="${PoolsPage.Step.isRoutine(step.action()) ? "muted" : "error"}">${step.error().get()}</p>@endif
          </div>
          <span class="aside">@template.time(request, step.time())</span>
        </li>
      @endfor
    </ol>
  </section>
</div>
