@param PageRequest request
@param PageRequest.Failure model
<section class="card narrow">
  <p class="eyebrow">Error ${model.status()}</p>
  <h1>${model.status() == 404 ? "Not found" : model.status() == 503 ? "Not just now" : "That did not work"}</h1>
  <p>${model.error()}</p>
  @if(request.triesAgain(model.status()))<p class="muted">This page tries again by itself.</p>@endif
  <p class="actions">
    @if(request.linkToForm().isPresent())
      <a class="button" href="${request.linkToForm().get()}">Go back</a>
    @elseif(request.linkWithoutFilter(model.status()).isPresent())
      <a class="button" href="${request.linkWithoutFilter(model.status()).get()}">Clear the filter</a>
    @else
      <a class="button" href="${request.links().to(request.links().isDemo() ? "/demo" : "/")}">Back to the start</a>
    @endif
    @if(!request.viewer().isAdmin() && (model.status() == 401 || model.status() == 404 || model.status() == 503))<a class="button" href="${request.linkToSignIn()}">Sign in</a>@endif
  </p>
</section>
