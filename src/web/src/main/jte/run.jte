@import dev.bowsprit.support.report.Runs
@import dev.bowsprit.web.dashboard.display.Badge
@import dev.bowsprit.web.dashboard.display.Formats
@import dev.bowsprit.web.dashboard.display.LogText
@param PageRequest request
@param RunPage.Model model
!{var run = model.run();}
!{var links = request.links();}
!{var excerpt = model.excerpt();}
<div id="run" data-live data-refresh="${excerpt.isLive() || !run.state().isFinal() ? 2 : 0}">
  <header class="title split">
    <div>
      <h1>${run.job()}</h1>
      <p class="facts">
        @template.badge(Badge.of(run.state()))
        <span>${run.description()}</span>
        <span>@template.runSubject(request, run, false)</span>
        @if(run.started().isPresent())<span>${run.state().isFinal() ? "took" : "running for"} ${Formats.length(run.duration(request.now()).get())}</span>@endif
        @template.time(request, run.created())
      </p>
    </div>
    <form method="post" class="actions" action="${links.run(run.id())}/rerun">
      @if(model.offer() == RunButtons.Offer.BUTTONS)
        <button class="primary">Rerun</button>
        @if(!run.state().isFinal())<button formaction="${links.run(run.id())}/abort">Abort</button>@endif
      @elseif(model.offer() == RunButtons.Offer.SIGN_IN)
        <a class="button" href="${request.linkToSignIn()}">Sign in to rerun${run.state().isFinal() ? "" : " or abort"}</a>
      @endif
      <a class="button" href="${links.history(run.job(), run.repo())}">History of this job</a>
    </form>
  </header>
  @if(!model.failedTests().isEmpty())
    <section class="card verdict bad" id="tests">
      <header><h2>${model.failedTests().size() < Runs.FailedTest.MOST ? "" : "At least "}${Formats.count(model.failedTests().size(), "failed test")}</h2></header>
      <div class="scroll tests">
        @for(var test : model.failedTests())
          <details class="test" open="${model.failedTests().size() <= 3}">
            <summary>${test.name()}</summary>
            <pre>${test.message().isEmpty() ? "There is no message here. The report is among the artifacts." : test.message()}</pre>
          </details>
        @endfor
      </div>
    </section>
  @endif
</div>
<section class="card" id="output">
  <header id="log-parts" data-live>
    <h2>Log</h2>
    <p class="facts aside">
      @if(excerpt.start() > 0)
        <span>This is ${excerpt.hasLater() ? "a part" : "the end"} of a long log.</span>
        <a href="${request.linkWith("offset", "0")}#output">Start</a>
        <a href="${request.linkWith("offset", String.valueOf(excerpt.earlier()))}#output">Earlier</a>
      @elseif(excerpt.hasLater())
        <span>This is the start of a long log.</span>
      @endif
      @if(excerpt.hasLater())
        <a href="${request.linkWith("offset", String.valueOf(excerpt.part().next()))}#output">Later</a>
        <a href="${request.linkWithout("offset")}#output">End</a>
      @endif
      <a href="${links.to(model.logPath())}">The whole log as text</a>
    </p>
  </header>
  !{var absence = model.isUnavailable() ? "The log is in a bucket that cannot be read just now." : excerpt.isLive() ? "Waiting for output…" : excerpt.start() > 0 ? "The log ends before this page." : "The log is empty, or has been pruned.";}
  <div id="log" class="log" tabindex="0" role="region" aria-label="Log" data-live data-follows="${request.field("offset").isEmpty() ? "end" : null}">
    <pre>@if(excerpt.part().text().isEmpty())<span class="muted">${absence}</span>@else$unsafe{LogText.html(excerpt.part().text())}@endif</pre>
  </div>
  @if(excerpt.isLive())<noscript><p class="notice idle">The log goes on. Reload the page for more.</p></noscript>@endif
</section>
<section class="card" id="artifacts" data-live>
  <header><h2>Artifacts</h2></header>
  @if(model.isUnavailable())
    @template.empty("Not available", "They are in a bucket that cannot be read just now.")
  @elseif(model.artifacts().isEmpty())
    @template.empty("No artifacts", "What a job leaves in `$ARTIFACTS` is listed here when it ends.")
  @endif
  <ul class="rows">
    @for(var artifact : model.artifacts())
      <li>
        <a class="grow" href="${model.linkTo(artifact, links)}">${artifact.path()}</a>
        <span class="aside">${Formats.size(artifact.bytes())}</span>
      </li>
    @endfor
  </ul>
</section>
