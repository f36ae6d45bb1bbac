import json

import psutil
import pytest
from support.serving import GAMES, play
from websockets.exceptions import InvalidStatus

from playbench.engine.loading.loader import load
from playbench.engine.play.match import Match


def heard(client, made):
    """Every byte that a client was sent, but for the match's id and the seed at its end."""
    texts = [text.replace(made["match"], "ID") for text in client.raw]
    seed = client.room["seed"]
    return [text.replace(seed, "SEED") if seed else text for text in texts]


def sit_down(server, made):
    """One at a time, so that comings and goings are heard in one order."""
    clients = []
    for token in [*made["tokens"][1:], made["watch"]]:
        clients.append(server.join(made, token))
        for client in reversed(clients):
            client.sync()
    return clients


def test_matches_that_differ_only_in_secrets_send_the_same_bytes(server):
    """Seat 2 has other cards, choices, private lines and moves in a race in each match."""
    model, bytes_sent = server.create("cellar", "Ada", "Bo"), []
    for seed, secret_choice in ((10**20 + 1, 0), (10**20 + 2, 1), (10**20 + 3, 1)):
        made = server.with_seed(model, seed)
        ada, bo, watcher = clients = sit_down(server, made)
        while not ada.room["ending"]:
            mover = ada if ada.options else bo
            mover.answer(secret_choice if mover is bo and "Bid" not in bo.html else 0)
            for client in clients:
                client.do("log")
        bytes_sent.append([heard(client, made) for client in (ada, watcher, bo)])
    for other in bytes_sent[1:]:
        assert other[0] == bytes_sent[0][0]
        assert other[1] == bytes_sent[0][1]
        assert other[2] != bytes_sent[0][2]
    assert len(bytes_sent[0][0]) > 30
    assert "jewel" not in "".join(bytes_sent[0][0] + bytes_sent[0][1])


def test_another_deal_and_another_card_laid_send_the_same_bytes(server):
    variant, by_hand = load(GAMES["bluff"]), {}
    for seed in range(10**9, 10**9 + 200):
        hands = [tuple(c.name for c in p.hand) for p in Match(variant, seed).state.players]
        if len(set(hands[0])) == 2:
            by_hand.setdefault(hands[1], {}).setdefault(hands[0], seed)
    seeds = list(max(by_hand.values(), key=len).values())[:2]
    model, bytes_sent = server.create("bluff", "Ada", "Bo"), []
    for card, seed in enumerate(seeds):
        made = server.with_seed(model, seed)
        ada, bo, watcher = sit_down(server, made)
        for option in (card, 0):
            ada.answer(option)
            bo.sync(), watcher.sync()
        bytes_sent.append([heard(client, made) for client in (bo, watcher, ada)])
    assert bytes_sent[0][:2] == bytes_sent[1][:2]
    assert bytes_sent[0][2] != bytes_sent[1][2]


def test_a_sealed_answer_does_not_change_what_the_others_are_sent(server):
    model, bytes_sent = server.create("goofspiel", "Ada", "Bo"), []
    for bid in (0, 11):
        made = server.with_seed(model, 5)
        ada, bo, watcher = sit_down(server, made)
        ada.answer(bid)
        bytes_sent.append([heard(client.sync(), made) for client in (bo, watcher)])
        assert bo.frame["waiting"] == [1]
        assert f"You have chosen {bid + 1}," in str(ada.frame)
    assert bytes_sent[0] == bytes_sent[1]


def test_the_seed_and_the_hidden_cards_stay_on_the_server_until_the_end(server):
    made = server.create("bluff", "Ada", "Bo")
    clients, host = server.seat_all(made), server.join(made, server.token)
    seed = str(server.stored(made)[0].seed)
    play(clients, moves=23)
    assert "still being played" in host.refused("step", seat="all")
    assert "not your seat" in host.refused("look", seat=0)
    assert "not your seat" in clients[0].refused("look", seat=1)
    assert "still being played" in host.refused("take-over", turn=0, answers=0, seats=[{}, {}])
    sent = [json.dumps(made), server.as_host("matches").text]
    assert seed not in "".join(sent + host.raw + clients[0].raw + clients[1].raw)
    play(clients)
    assert clients[1].room["seed"] == seed


def test_seeds_and_tokens_are_long_and_never_repeat(server):
    stored = [server.stored(server.create("pig", "Ada", "Bo"))[0] for _ in range(10)]
    tokens = [t for s in stored for t in (s.owner, s.invite, s.watch, *(p.token for p in s.seats))]
    assert len(set(tokens)) == 50
    assert min(map(len, tokens)) >= 22
    assert len({saved.seed for saved in stored}) == 10
    assert max(saved.seed for saved in stored) > 2**120


def test_tokens_travel_only_where_no_log_sees_them(server):
    made = server.create("bluff", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    watcher = server.join(made, made["watch"]).sync()
    path, token = ada.do("link", to="join")["link"].split("#")
    assert (path, token) == (f"{server.url}/match/{made['match']}", made["invite"])
    assert "not yours" in watcher.refused("link", to="join")
    assert "not yours" in ada.refused("link", to=1)
    play([ada, bo], moves=3)
    for token in made["tokens"]:
        assert token not in server.said + "".join(ada.raw + bo.raw + watcher.sync().raw)


def test_reading_needs_a_token_of_that_match(server):
    made, other = server.create("bluff", "Ada", "Bo"), server.create("bluff", "Cy", "Di")
    refusals = [server.join(made, *tokens).receive() for tokens in ([], ["x"], other["tokens"])]
    refusals.append(server.join({"match": "missing"}, *made["tokens"]).receive())
    assert all(refusal == refusals[0] for refusal in refusals)
    assert refusals[0]["type"] == "shut"
    assert "Ada" not in server.http.get(f"/match/{made['match']}").text


def test_only_the_host_sees_reviews_and_the_list_of_matches(server):
    made = server.create("pig", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    bo.do("flag", seat=1, note="a private flag")
    ada.do("end")
    bo.do("review", seat=1, review={"impression": "a private opinion"})
    for path in ("reviews", "reviews.csv", "flags.csv", "matches"):
        for token in (None, "", made["tokens"][0]):
            headers = {} if token is None else {"Authorization": f"Bearer {token}".strip()}
            assert server.http.get(f"/api/{path}", headers=headers).status_code == 403
    assert server.http.post("/api/reviews", json={}).status_code == 403
    for method in ("PUT", "DELETE"):
        assert server.http.request(method, "/api/reviews/1", json={}).status_code == 403
    assert "not your seat" in ada.refused("own-review", seat=1)
    assert "private" not in "".join(ada.sync().raw)
    assert "a private opinion" in server.as_host("reviews").text
    assert "a private flag" in server.as_host("reviews").text


def test_the_server_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_a_strange_host_or_origin_is_refused(server):
    made, own = server.create("pig", "Ada", "Bo"), f"localhost:{server.port}"
    assert server.http.get("/", headers={"Host": own}).status_code == 200
    assert server.http.get("/", headers={"Origin": server.url}).status_code == 200
    for host in ("games.example", "localhost.example", "127.0.0.1.example", "["):
        assert server.http.get("/api/games", headers={"Host": host}).status_code == 403
    for origin in ("http://games.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        assert server.http.post("/api/matches", headers={"Origin": origin}).status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(made["match"], origin=origin)
    assert "default-src 'self'" in server.http.get("/").headers["content-security-policy"]


def test_a_request_can_name_neither_a_file_nor_code_nor_a_seed(server, tmp_path):
    rules = tmp_path / "planted.py"
    rules.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", "utf-8")
    seats = [{"name": "Ada"}, {"name": "Bo"}]
    extras = [{"rules": rules.read_text("utf-8")}, {"file": str(rules)}, {"seed": 1}]
    for body in [{"game": str(rules)}, *({"game": "pig", **extra} for extra in extras)]:
        assert server.http.post("/api/matches", json={**body, "seats": seats}).status_code == 400
    assert not (tmp_path / "ran").exists()


def test_only_the_host_reads_what_a_crash_says(server):
    made = server.create("trouble", "Ada", "Bo")
    ada, bo = server.seat_all(made)
    host = server.join(made, server.token).sync()
    assert "ran into a mistake" in ada.refused("answer", **ada.move(1))
    assert "trouble.py, line 12: KeyError: 'the hidden ace'" in host.sync().room["detail"]
    assert "hidden ace" not in "".join(ada.raw + bo.sync().raw)
