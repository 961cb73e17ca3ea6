"""The link in a browser, with a socket whose other end the test plays."""

import pytest

SET_UP = """(options) => {
    globalThis.sockets = [];
    globalThis.settled = {};
    globalThis.heard = [];
    class Socket {
        sent = [];
        constructor(address) {
            if (address.includes("blocked")) throw new DOMException("", "SecurityError");
            sockets.push(this);
            queueMicrotask(() => this.onopen());
        }
        send(text) { this.sent.push(JSON.parse(text)); }
        close() {}
    }
    globalThis.made = new link.Link({
        WebSocket: Socket,
        storage: link.browserStorage("test"),
        retryMs: [1],
        pingMs: 1e9,
        onFrame: (frame) => heard.push(frame.type),
        catchUp: () => options.missed ?? [],
        throwDice: async ({ dice }) => options.faces ?? Promise.reject(new Error(`No d${dice} here.`)),
        ...options,
    });
    made.start(options.pairing ?? "ws://127.0.0.1:1/ws#secret", options.campaignId);
}"""


class End:
    """The service's end."""

    def __init__(self, page):
        self.page, self.dialled = page, 0

    def start(self, **options):
        self.dialled = 0
        self.page.evaluate(SET_UP, options)
        return self

    def pick_up(self):
        self.dialled += 1
        self.page.wait_for_function("count => sockets[count - 1]?.sent.length", arg=self.dialled)

    def welcome(self, **fields):
        self.pick_up()
        self.say(type="welcome", campaign="strahd", **fields)

    def pair(self, token):
        self.page.evaluate("token => made.start(`ws://127.0.0.1:1/ws#${token}`)", token)

    def reload(self):
        self["link.browserStorage('test').load()"]  # waits for the writes before it
        self.page.reload()
        self.page.wait_for_function("globalThis.widgets")

    def say(self, **frame):
        self.page.evaluate("frame => sockets.at(-1).onmessage({data: JSON.stringify(frame)})", frame)

    def hang_up(self, code=1006):
        self.page.evaluate("code => sockets.at(-1).onclose({code})", code)

    def call(self, method, id, at=None, **fields):
        script = """([method, frame, at]) => {
            made[method](frame, at ?? undefined).then((reply) => (settled[frame.id] = reply));
        }"""
        self.page.evaluate(script, [method, {"type": "press", "id": id, **fields}, at])

    @property
    def frames(self):
        return self.page.evaluate("sockets.at(-1).sent")

    @property
    def ids(self):
        return [frame["id"] for frame in self.frames[1:]]

    def __getitem__(self, expression):
        return self.page.evaluate(expression)


@pytest.fixture
def end(shim_page):
    return End(shim_page)


def test_a_pairing_string_is_read_as_people_paste_it(shim_page):
    def read(text):
        return shim_page.evaluate("text => link.parsePairing(text)", text)

    clean = {"address": "ws://127.0.0.1:8765/ws", "token": "a-B_9"}
    for pasted in (
        "ws://127.0.0.1:8765/ws#a-B_9",
        ' "ws://127.0.0.1:8765/ws#a-\r\nB_9" ',
        "<ws://127.0.0.1:8765/ws#a-B_9>",
    ):
        assert read(pasted) == clean
    for wrong in ("", "a-B_9", "http://127.0.0.1:8765/#a", "ws://127.0.0.1:8765/ws", "ws://[/ws#a"):
        assert read(wrong) is None


def test_the_token_goes_in_hello_and_replies_are_matched_by_order(end):
    end.start(relay=True).welcome()
    end.call("send", "a")
    end.call("ask", "b")

    end.say(type="update", id="b")
    end.say(type="ignored", id=None)
    end.say(type="accepted", id="b")

    assert end.frames[0] == {"type": "hello", "protocol": 1, "token": "secret", "relay": True}
    assert (end["settled.a.type"], end["settled.b.type"]) == ("ignored", "accepted")
    assert end["heard"] == ["welcome", "update", "ignored", "accepted"]


def test_a_press_is_refused_at_once_while_offline_and_a_roll_waits(end):
    end.start()
    end.call("ask", "press")
    end.call("send", "roll")
    assert (end["settled.press.code"], end["made.status.waiting"]) == ("offline", 1)

    end.welcome()

    assert end.ids == ["roll"]


def test_what_was_unanswered_goes_again_in_order_and_a_catch_up_frame_only_once(end):
    end.start(missed=[{"frame": {"type": "join", "id": "join"}}], window=3).welcome()
    for id in "abcd":
        end.call("send", id)
    assert end.ids == ["join", "a", "b"]

    end.hang_up()
    end.welcome()
    for _ in range(2):
        end.say(type="accepted")

    assert end.ids == ["join", "a", "b", "c", "d"]


def test_the_outbox_outlives_the_page_and_merges_with_a_rescan_by_time(end):
    end.start().welcome()
    end.call("send", "answered", at=5)
    end.say(type="accepted")
    end.call("send", "late", at=30)
    end.call("send", "early", at=10)
    assert end["link.browserStorage('test').load().then(all => all.length)"] == 2

    end.page.reload()
    end.page.wait_for_function("globalThis.widgets")
    end.start(missed=[{"frame": {"type": "press", "id": "missed"}, "at": 20}]).welcome()

    assert end.ids == ["early", "missed", "late"]


def test_while_storage_fails_frames_go_again_one_at_a_time(end):
    end.start().welcome()
    end.call("send", "a")
    end.call("send", "b")

    for _ in range(2):
        end.say(type="refused", code="unavailable", message="The disk is full.")
    end.page.wait_for_function("sockets[0].sent.length > 3")
    assert end.ids == ["a", "b", "a"]
    assert end["made.status"] == {
        "state": "stalled",
        "waiting": 2,
        "rolls": 2,
        "campaign": "strahd",
        "detail": "The disk is full.",
    }
    end.say(type="accepted")
    end.say(type="accepted")

    assert end.ids == ["a", "b", "a", "b"]
    assert (end["made.status.state"], end["made.status.waiting"]) == ("connected", 0)


def test_a_frame_that_closes_the_socket_by_its_size_is_refused_and_the_rest_go_on(end):
    end.start().welcome()
    end.call("send", "huge", text="x" * 1000)
    end.call("send", "small")

    end.hang_up(1009)
    end.welcome()

    assert (end["settled.huge.code"], end.ids) == ("too_large", ["small"])


def test_dice_are_thrown_once_even_if_the_connection_then_drops(end):
    end.start(faces=[7]).welcome()
    end.call("ask", "risk")

    end.say(type="throw", dice=[10])
    end.hang_up()
    end.welcome()
    end.say(type="accepted")

    assert end.frames[1:] == [{"type": "press", "id": "risk", "thrown": [7]}]
    assert end["settled.risk.type"] == "accepted"


def test_dice_that_cannot_be_thrown_refuse_the_press(end):
    end.start().welcome()
    end.call("ask", "risk")

    end.say(type="throw", dice=[10])

    assert end["settled.risk.message"] == "No d10 here."


def test_the_status_says_why_there_is_no_connection(end):
    for pairing, state in ((" ", "unpaired"), ("secret", "mispaired"), ("ws://blocked/ws#a", "blocked")):
        end.start(pairing=pairing, retryMs=[60_000])
        end.page.wait_for_function("state => made.status.state === state", arg=state)

    end.start(retryMs=[60_000]).pick_up()
    end.say(type="refused", code="forbidden", message="That token is revoked.")

    assert (end["made.status.state"], end["made.status.detail"]) == ("refused", "That token is revoked.")


def test_stopping_answers_everyone_and_keeps_what_was_stored(end):
    end.start().welcome()
    end.call("send", "roll")
    end.call("ask", "press")

    end["made.stop()"]
    assert (end["settled.roll.code"], end["settled.press.code"]) == ("offline", "offline")
    end["made.start('ws://127.0.0.1:1/ws#secret')"]
    end.welcome()

    assert end.ids == ["roll"]


def test_waiting_frames_stay_with_their_own_campaign_though_another_has_its_name(end):
    end.start(campaignId="old")
    end.call("send", "for the old")
    end.pick_up()
    end.pair("new")
    end.call("send", "for the new")
    end.welcome(campaign_id="new")
    assert (end.ids, end["made.status.waiting"], end["made.status.elsewhere"]) == (["for the new"], 1, 1)

    end.reload()
    end.start().welcome(campaign_id="old")

    assert (end.ids, end["made.status.elsewhere"]) == (["for the old"], 1)
    end["made.discard()"]
    assert [kept["frame"]["id"] for kept in end["link.browserStorage('test').load()"]] == ["for the old"]


def test_an_outbox_that_names_no_campaign_goes_to_the_one_that_is_paired(end):
    end["link.browserStorage('test').put({key: '1-0-a', at: 5, frame: {type: 'press', id: 'kept'}})"]

    end.start().welcome(campaign_id="strahd")

    assert end.ids == ["kept"]


def test_nothing_is_sent_or_heard_until_the_campaign_takes_this_world(end):
    end.start(join={"source": "foundry", "world": "copy"}, retryMs=[60_000]).welcome(campaign_id="strahd")
    end.call("send", "roll")
    end.say(type="update", id="theirs")
    end.say(type="refused", code="other_world", message="It is barovia's.", adoptable=True)
    assert [frame["type"] for frame in end.frames] == ["hello", "join"]
    assert (end["made.status.state"], end["made.status.adoptable"], end["heard"]) == ("other_world", True, [])

    end["made.adopt()"]
    end.welcome(campaign_id="strahd")
    end.say(type="update", id="theirs")
    end.say(type="accepted")

    assert (end.frames[1]["adopt"], end.ids[1:]) == (True, ["roll"])
    assert end["heard"] == ["welcome", "accepted", "update"]


def test_rolls_made_while_paired_with_the_wrong_campaign_go_to_the_right_one(end):
    end.start(join={"source": "foundry"}, retryMs=[60_000]).welcome(campaign_id="wrong")
    end.say(type="refused", code="other_world")
    end.call("send", "roll")

    end.pair("right")
    end.welcome(campaign_id="right")
    end.say(type="ignored")

    assert end.ids[1:] == ["roll"]


def test_nothing_follows_a_sheet_until_it_is_answered(end):
    end.start().welcome()
    end.call("send", "sheet", type="actor")
    end.call("send", "roll")
    assert end.ids == ["sheet"]

    end.say(type="ignored")

    assert end.ids == ["sheet", "roll"]


def test_a_service_that_stops_answering_is_offline_until_it_answers_and_is_dialled_again_in_the_end(end):
    end.page.clock.install(time=0)
    end.start(pingMs=5000).pick_up()
    end.page.clock.pause_at(2**20)
    end.say(type="welcome", campaign="strahd")

    end.page.clock.run_for(10_000)
    assert (end["made.status.state"], end.frames[1:]) == ("connected", [{"type": "ping"}])
    end.page.clock.run_for(5000)
    end.call("ask", "press")
    assert (end["made.status.state"], end["settled.press.code"]) == ("offline", "offline")
    end.say(type="noted")
    assert (end["made.status.state"], end["made.status.campaign"]) == ("connected", "strahd")
    assert end["heard"] == ["welcome"]

    end.page.clock.run_for(65_000)
    assert (end["made.status.state"], end["sockets.length"]) == ("offline", 2)


def test_a_roll_that_waits_counts_once_with_its_sheet_and_its_versions(end):
    end.start()
    for number, message in enumerate(("first", "first", "second")):
        end.call("send", f"sheet{number}", type="actor")
        end.call("send", f"roll{number}", type="message", message={"_id": message})

    assert (end["made.status.waiting"], end["made.status.rolls"]) == (6, 2)
