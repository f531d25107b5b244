@import dev.bowsprit.web.dashboard.display.CommentHtml
@import dev.bowsprit.web.dashboard.display.Formats
@param PageRequest request
@param ShadowPage.Model model
<header class="title">
  <h1>Beside Prow</h1>
  <p>What Bowsprit would have done, compared with what Prow did.</p>
</header>
@if(!model.enabled())
  <section class="card">@template.empty("Nothing is being compared", "Name Prow's accounts under `bowsprit.previous_logins`, and start Bowsprit with `--dry-run`.")</section>
@else
  <dl class="figures">
    <div class="card"><dt>Compared</dt><dd>${Formats.number(model.compared())}</dd><dd>issues and pull requests</dd></div>
    <div class="card"><dt>Agreeing</dt><dd>${Formats.number(model.agreeing())}</dd><dd>without any difference</dd></div>
    <div class="card"><dt>Unexpected</dt><dd class="${model.unexpected() > 0 ? "error" : null}">${Formats.number(model.unexpected())}</dd><dd>of ${Formats.count(model.differences().size(), "difference")}</dd></div>
  </dl>
  <div class="columns even">
    @template.agreement(request, "Plugin", model.plugins(), false)
    @template.agreement(request, "Repository", model.repositories(), true)
  </div>
  <section class="card" id="differences">
    <header>
      <h2>Differences</h2>
      @if(model.shown().size() < model.differences().size())<span class="aside">The first ${model.shown().size()}. The JSON has them all.</span>@endif
    </header>
    @if(model.differences().isEmpty())@template.empty("None so far", "An item is compared once it has been quiet for a while.")@endif
    <ul class="rows">
      @for(var row : model.shown())
        <li>
          <div class="grow">
            <p><a class="lead" href="${ShadowPage.linkTo(request, row.repo(), row.number())}">${row.repo().toString()}#${row.number()}</a> ${row.kind()} @if(row.name().isPresent())<code><bdi>${row.name().get()}</bdi></code>@endif</p>
            <p class="facts">
              <span>Bowsprit: <strong>${ShadowPage.words(row.ours())}</strong></span>
              <span>Prow: <strong>${ShadowPage.words(row.theirs())}</strong></span>
              @if(row.plugin().isPresent())<span class="muted">${row.plugin().get()}</span>@endif
            </p>
            @if(row.reason().isPresent())<p class="muted">@template.inlineCode(Formats.compact(row.reason().get()))</p>@endif
          </div>
          @if(row.link().isPresent())<a href="${row.link().get()}">Expected</a>@endif
        </li>
      @endfor
    </ul>
  </section>
  <section class="card" id="comments">
    <header><h2>Comments that Bowsprit would have posted</h2></header>
    @if(!request.viewer().isAdmin())
      @template.empty("For administrators", "Sign in to see them, and the reason for each difference.")
    @elseif(model.comments().isEmpty() && request.field("before").isPresent())
      @template.empty("Nothing older", "The list ends before this page.")
    @elseif(model.comments().isEmpty())
      @template.empty("None so far", "Replies and notices appear here.")
    @endif
    <ul class="rows">
      @for(var comment : model.comments())
        <li>
          <div class="grow">
            <p class="facts muted"><a href="${ShadowPage.linkTo(request, comment.repo(), comment.number())}">${comment.repo().toString()}#${comment.number()}</a> @template.time(request, comment.time())</p>
            <div class="markdown">$unsafe{CommentHtml.of(comment.text())}</div>
          </div>
        </li>
      @endfor
    </ul>
  </section>
  @template.older(request, model.next())
@endif
