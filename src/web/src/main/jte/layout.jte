@import gg.jte.Content
@param PageRequest request
@param PageView view
@param Content body
!{var links = request.links();}
!{var global = view.repo().isEmpty();}
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <title>${view.title()}${view.repo().map(repo -> " · " + repo).orElse("")} · Bowsprit</title>
  <link rel="icon" href="${Assets.address(links, "icon.svg")}">
  <link rel="stylesheet" href="${Assets.address(links, "base.css")}">
  <link rel="stylesheet" href="${Assets.address(links, "pages.css")}">
  <script defer src="${Assets.address(links, "dashboard.js")}"></script>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="masthead">
  <div class="frame">
    <a class="brand" href="${links.to("/")}"><img src="${Assets.address(links, "icon.svg")}" alt="" width="28" height="28">Bowsprit</a>
    <nav aria-label="Main">
      @if(links.isDemo())
        @template.tab(href = links.to("/demo"), text = "Try it", current = view.section() == PageView.Section.DEMO)
      @endif
      @template.tab(href = links.to("/"), text = "Repositories", current = !global || view.section() == PageView.Section.REPOSITORIES)
      @template.tab(href = links.to("/pools"), text = "Merge pools", current = global && view.section() == PageView.Section.POOLS)
      @template.tab(href = links.to("/runs"), text = "Jobs", current = global && view.section() == PageView.Section.JOBS)
      @if(request.isDryRun())
        @template.tab(href = links.to("/shadow"), text = "Beside Prow", current = view.section() == PageView.Section.SHADOW)
      @endif
      @template.tab(href = links.to("/health"), text = "Health", current = view.section() == PageView.Section.HEALTH)
    </nav>
    <div class="account">
      @if(links.isDemo())
        <span class="flag">Demo</span>
      @elseif(request.viewer().isAdmin() || request.user().isPresent())
        @if(request.user().isPresent())<a href="${request.linkToSignIn()}">${request.user().get().toString()}</a>@endif
        <form method="post" action="${links.to("/sign-out")}"><button>Sign out</button></form>
      @else
        <a href="${request.linkToSignIn()}">Sign in</a>
      @endif
    </div>
  </div>
</header>
@if(!global)
  !{var repo = view.repo().get();}
  <div class="repobar">
    <div class="frame">
      <p><span>${repo.owner()} /</span> <strong>${repo.name()}</strong></p>
      <nav aria-label="Repository">
        @template.tab(href = links.pulls(repo), text = "Pull requests", current = view.section() == PageView.Section.PULLS)
        @template.tab(href = links.pools(repo), text = "Pools", current = view.section() == PageView.Section.POOLS)
        @template.tab(href = links.backports(repo), text = "Backports", current = view.section() == PageView.Section.BACKPORTS)
        @template.tab(href = links.runs(repo), text = "Jobs", current = view.section() == PageView.Section.JOBS)
        @template.tab(href = links.commands(repo), text = "Commands", current = view.section() == PageView.Section.COMMANDS)
      </nav>
    </div>
  </div>
@endif
<main id="main" class="frame">
  @if(request.isDryRun())
    <p class="notice">This is a dry run: Bowsprit decides, and writes nothing to GitHub.</p>
  @endif
  @if(view.section() != PageView.Section.NONE && request.viewer().isWaitingForGitHub())
    <p class="notice" id="checking" role="status" data-passing data-refresh="5">Which repositories are public is being checked with GitHub, so some may be missing here.</p>
  @endif
  ${body}
</main>
<footer class="frame">
  <a href="${links.to("/commands")}">All commands</a>
  @if(view.section() != PageView.Section.NONE)<a href="${request.linkToJson()}">This page as JSON</a>@endif
</footer>
</body>
</html>
