@param String href
@param String text
@param boolean current
<a href="${href}" aria-current="${current ? "page" : null}">${text}</a>
