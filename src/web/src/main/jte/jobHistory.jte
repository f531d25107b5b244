@import dev.bowsprit.web.dashboard.display.Badge
@import dev.bowsprit.web.dashboard.display.DurationChart
@import dev.bowsprit.web.dashboard.display.Formats
@import dev.bowsprit.web.dashboard.display.JobHistory
@import dev.bowsprit.web.dashboard.display.RunSummary
@import java.time.Duration
@import java.util.List
@param PageRequest request
@param JobHistory history
@param List<RunSummary> runs
!{var chart = DurationChart.of(runs, history, request.now());}
<dl class="figures">
  <div class="card"><dt>Passed</dt><dd>${history.shareOf(history.passed())}</dd><dd>${history.passed()} of ${Formats.count(history.passed() + history.failed(), "run")}</dd></div>
  <div class="card"><dt>Flaky</dt><dd>${history.shareOf(history.flaky().size())}</dd><dd>${history.flaky().size()} failed on code that also passed</dd></div>
  <div class="card"><dt>Median</dt><dd>${Formats.length(Duration.ofSeconds(history.medianSeconds()))}</dd><dd>the longest took ${Formats.length(chart.longest())}</dd></div>
</dl>
<figure class="card chart">
  <header>
    <h2>Duration <span class="muted">oldest first</span></h2>
    <p class="legend"><span class="good">passed</span> <span class="bad">failed</span> <span class="bad flaky">flaky</span> <span class="idle">other</span></p>
  </header>
  <p class="scale muted" aria-hidden="true"><span>${Formats.length(chart.longest())}</span> <span>0</span></p>
  <svg viewBox="0 0 ${chart.width()} ${DurationChart.HEIGHT}" preserveAspectRatio="none" role="img" aria-label="The durations of the runs listed below">
    <path class="grid" d="M0 0H${chart.width()}M0 ${DurationChart.HEIGHT / 2}H${chart.width()}M0 ${DurationChart.HEIGHT}H${chart.width()}"/>
    @for(var bar : chart.bars())
      !{var state = Badge.of(bar.run().state());}
      <a href="${request.links().run(bar.run().id())}" tabindex="-1">
        <title>${bar.flaky() ? "Flaky" : state.text()}, ${Formats.length(bar.run().duration(request.now()).orElse(Duration.ZERO))}, ${Formats.exact(bar.run().created())}</title>
        <rect class="${state.tone() == Badge.Tone.GOOD || state.tone() == Badge.Tone.BAD ? state.style() : "idle"}${bar.flaky() ? " flaky" : ""}" x="${bar.x() + 3}" y="${DurationChart.HEIGHT - bar.height()}" width="${DurationChart.STEP - 6}" height="${bar.height()}"/>
      </a>
    @endfor
  </svg>
</figure>
