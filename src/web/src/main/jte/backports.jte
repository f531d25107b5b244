@import dev.bowsprit.support.report.Backports
@import dev.bowsprit.web.dashboard.display.Badge
@param PageRequest request
@param BackportsPage.Model model
!{var filter = BackportsPage.Filter.of(request);}
<header class="title">
  <h1>Backports</h1>
  <p>Which fix has reached which branch.</p>
</header>
@if(filter.isNarrow() || !model.fixes().isEmpty())
  <form class="filters" role="search" action="${request.links().backports(model.repo())}">
    <label class="grow">Branch <input name="branch" value="${filter.branch().orElse("")}" list="branch-names" placeholder="its exact name"></label>
    <datalist id="branch-names">
      @for(var branch : model.branches())<option value="${branch}"></option>@endfor
    </datalist>
    @template.choice("state", Backports.State.values(), filter.state(), state -> Badge.of((Backports.State) state).text())
    <p class="actions">
      <button>Filter</button>
      @if(filter.isNarrow())<a class="button" href="${request.links().backports(model.repo())}">Clear</a>@endif
    </p>
  </form>
@endif
<section class="card" id="board" data-live data-refresh="15">
  @if(model.fixes().isEmpty() && model.next().isPresent())
    @template.empty("None among the latest fixes", "There may be older ones.")
  @elseif(model.fixes().isEmpty() && request.field("before").isPresent())
    @template.empty("Nothing older", "The list ends before this page.")
  @elseif(model.fixes().isEmpty() && filter.isNarrow())
    @template.empty("No fix matches", "A branch's name must be exact. Clear a filter to see more.")
  @elseif(model.fixes().isEmpty())
    @template.empty("No backport has been asked for", "Where backports are turned on, comment `/cherry-pick release-1.2` on a pull request, before or after it merges.")
  @else
    <div class="scroll" tabindex="0" role="region" aria-label="Backport board">
      <table class="board">
        <thead>
          <tr>
            <th scope="col">Fix</th>
            @for(var branch : model.branches())<th scope="col"><code>${branch}</code></th>@endfor
          </tr>
        </thead>
        <tbody>
          @for(var fix : model.fixes())
            <tr>
              <th scope="row">
                <a class="lead" href="${request.links().pull(model.repo(), fix.number())}"><bdi>${fix.title()}</bdi></a>
                <p class="facts muted"><span>#${fix.number()}</span> @if(fix.bug().isPresent())@template.bug(fix.bug().get())@endif</p>
              </th>
              @for(var branch : model.branches())
                @if(fix.to(branch).isPresent())
                  <td data-branch="${branch}">
                    @template.badge(Badge.of(fix.to(branch).get().backport().state()))
                    @template.backportDetails(request, model.repo(), fix.to(branch).get())
                  </td>
                @else
                  <td class="none"><span role="img" aria-label="not requested">·</span></td>
                @endif
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  @endif
</section>
@template.older(request, model.next())
