package dev.bowsprit.sandbox.bugzilla;

record Reply(int status, String body) {
    static final Reply BAD_GATEWAY = new Reply(502, "<html><body><h1>Bad Gateway</h1></body></html>");
}
