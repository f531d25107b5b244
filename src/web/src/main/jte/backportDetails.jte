@import dev.bowsprit.support.report.Backports
@import dev.bowsprit.api.github.RepoName
@import dev.bowsprit.web.dashboard.display.Formats
@param PageRequest request
@param RepoName repo
@param BackportsPage.Cell cell
<p class="facts muted">
  @if(cell.backport().pull().isPresent())<a href="${request.links().pull(repo, cell.backport().pull().get())}">#${cell.backport().pull().get()}</a>@endif
  @if(cell.bug().isPresent())@template.bug(cell.bug().get())@endif
  @if(!cell.backport().conflicts().isEmpty())<span>${cell.backport().state() == Backports.State.MISSING ? "would conflict " : ""}in ${Formats.firstFew(cell.backport().conflicts())}${cell.backport().resolvable() ? "; Bowsprit has a resolution to propose" : ""}</span>@endif
  @if(cell.backport().reason().isPresent())<bdi>${cell.backport().reason().get()}</bdi>@endif
</p>
