@import java.util.Optional
@param String name
@param Enum<?>[] choices
@param Optional<?> chosen
<label>${Words.capitalized(name)}
  <select name="${name}">
    <option value="">any</option>
    @for(var choice : choices)<option selected="${chosen.equals(Optional.of(choice))}">${Words.lower(choice)}</option>@endfor
  </select>
</label>
