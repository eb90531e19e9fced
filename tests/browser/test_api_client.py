"""What the page makes of a reply that does not arrive whole."""


def test_a_reply_that_is_cut_off_is_a_lost_connection_and_not_an_answer(app):
    app.open_blank()
    app.page.route("**/api/health", lambda route: route.fulfill(body='{"status": "o'))
    code = app.page.evaluate("""async () => {
        const { request } = await import(pageFile('api/client.js'));
        return request('GET', 'health').catch((error) => error.problem.code);
    }""")
    assert code == "unreachable"
