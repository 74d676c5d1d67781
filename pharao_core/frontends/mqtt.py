"""Sends the public events and state to an MQTT broker, and introduces them to Home Assistant."""

import json
import socket
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any, cast

from hardware.errors import HardwareError, OnError
from pharao_core import release
from pharao_core.frontends.public import Json, game_json, public_events
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.referee.events import event_names
from pharao_core.referee.table import Entry
from pharao_core.service.messages import Post, Update
from pharao_core.service.parts.part import SEE_REPORT, DevicePart, SharedPins, importing
from pharao_core.session.snapshot import Snapshot
from pharao_core.settings.config import MqttConfig

if TYPE_CHECKING:
    from paho.mqtt.client import Client

_PATIENCE_S = 3  # for the connection, and again for the broker's answer
_KEEP_ALIVE_S = 20
_MAX_WAITING = 1000  # messages that a slow broker has yet to take; later ones are dropped
_HOME_ASSISTANT = "homeassistant"
# Each sensor's name, and its value while a game is on the table.
_SENSORS = {
    "player": ("Player", "step.player | default(none)"),
    "step": ("Step", "step.kind"),
    "card": ("Card", "card"),
    "pile": ("Pile", "pile"),
}


def discovery(topic: str) -> tuple[str, Json]:
    """The topic and the content of the message by which Home Assistant finds the device."""
    name = topic.replace("/", "_")
    components: dict[str, Json] = {
        key: {
            "platform": "sensor",
            "name": label,
            "state_topic": f"{topic}/state",
            "value_template": f"{{{{ value_json.game.{value} if value_json.game else none }}}}",
        }
        for key, (label, value) in _SENSORS.items()
    }
    components["event"] = {
        "platform": "event",
        "name": "Event",
        "state_topic": f"{topic}/event",
        "event_types": event_names(),
    }
    return f"{_HOME_ASSISTANT}/device/{name}/config", {
        "device": {"identifiers": [name], "name": "Pharao", "sw_version": release()},
        "origin": {"name": "pharao"},
        "availability_topic": f"{topic}/status",
        "components": {k: each | {"unique_id": f"{name}_{k}"} for k, each in components.items()},
    }


class Broker:
    """One connection, on paho's thread. Raises HardwareError unless the broker accepts it."""

    def __init__(self, config: MqttConfig, on_error: OnError | None) -> None:
        """Without `on_error` it only tries the connection, and says nothing of the game."""
        self._has_status = on_error is not None
        port = config.port or (8883 if config.tls else 1883)
        self._config, self._name = config, f"MQTT: {config.host} port {port}"
        self._answer: Future[str | None] = Future()  # why it refuses, if it does
        self._on_error: OnError | None = None
        self._client = client = self._new_client()
        try:
            client.connect(config.host or "", port, _KEEP_ALIVE_S)
            client.loop_start()
            problem = self._answer.result(_PATIENCE_S)
        except TimeoutError:
            problem = "does not answer. Check host, port and tls"
        except (OSError, UnicodeError) as error:
            problem = f"can't be reached ({error}). Check host, port and tls"
        if problem:
            self._hang_up()
            raise HardwareError(f"{self._name} {problem} under [mqtt].")
        self._on_error = on_error

    def _new_client(self) -> "Client":
        with importing("MQTT", "paho-mqtt"):
            from paho.mqtt.client import Client
            from paho.mqtt.enums import CallbackAPIVersion
        config = self._config
        client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.connect_timeout, client.max_queued_messages = _PATIENCE_S, _MAX_WAITING
        client.username_pw_set(config.username, config.password)
        if self._has_status:
            client.will_set(f"{config.topic}/status", "offline", 1, retain=True)
        if config.tls:
            client.tls_set()
        client.on_connect, client.on_disconnect = self._connected, self._disconnected
        client.on_message = lambda _, __, told: (
            self._introduce() if told.payload == b"online" else None
        )
        return client

    def announce(self) -> None:
        self._client.publish(f"{self._config.topic}/status", "online", 1, retain=True)
        if self._config.discovery:
            self._client.subscribe(f"{_HOME_ASSISTANT}/status")
            self._introduce()

    def send(self, subtopic: str, content: Json, retain: bool = False) -> None:
        self._client.publish(f"{self._config.topic}/{subtopic}", json.dumps(content), 1, retain)

    def close(self) -> None:
        self._on_error = None
        if self._has_status:
            sent = self._client.publish(f"{self._config.topic}/status", "offline", 1, retain=True)
            with suppress(RuntimeError, ValueError):  # The broker has gone, or takes nothing.
                sent.wait_for_publish(1)
        self._hang_up()

    def _hang_up(self) -> None:
        """Without a word, since a broker that has stopped reading would never take it."""
        if connection := self._client.socket():
            with suppress(OSError):
                socket.socket.shutdown(cast(socket.socket, connection), socket.SHUT_RDWR)
        self._client.loop_stop()
        if connection := self._client.socket():
            connection.close()

    def _introduce(self) -> None:
        topic, content = discovery(self._config.topic)
        self._client.publish(topic, json.dumps(content), 1, retain=True)

    def _connected(self, _: object, __: object, flags: object, reason: Any, more: object) -> None:
        refusal = f"refuses ({reason}). Check username and password"
        self._answer.set_result(refusal if reason.is_failure else None)

    def _disconnected(self, *_: object) -> None:
        if not self._answer.done():
            self._answer.set_result("has hung up. Check port and tls")
        elif self._on_error:
            self._on_error(HardwareError(f"{self._name} has gone. It is tried again."))


class MqttPart(DevicePart[MqttConfig, Broker]):
    """What happens while the broker is away is dropped, or a lamp would flash long after a find."""

    name = "MQTT"
    remedy = Trouble(tr("No MQTT broker"), SEE_REPORT)

    def __init__(self, post: Post, config: MqttConfig, pins: SharedPins) -> None:
        super().__init__(post, config, pins)
        self._entries: deque[Sequence[Entry]] = deque(maxlen=_MAX_WAITING)
        self._snapshot: Snapshot | None = None
        self._sent_state: Json | None = None

    def on_update(self, update: Update) -> None:
        self._snapshot = update.snapshot
        self._entries.append(update.entries)
        self.wake.set()

    def open(self) -> Broker:
        broker = Broker(self._config, self._on_error)
        if self._problem:
            self._entries.clear()
        self._sent_state = None
        return broker

    def _drive(self, driver: Broker, now: float) -> float:
        entries = [entry for _ in range(len(self._entries)) for entry in self._entries.popleft()]
        if snapshot := self._snapshot:
            if self._sent_state is None:
                driver.announce()
            game = snapshot.game and game_json(snapshot.game)
            state: Json = {"language": snapshot.preferences.language, "game": game}
            if state != self._sent_state:
                driver.send("state", state, retain=True)
                self._sent_state = state
        for event in public_events(entries):
            driver.send("event", event | {"event_type": event["event"]})
        return inf

    def _release(self) -> None:
        if self._driver:
            self._drive(self._driver, 0)  # the last events
        super()._release()
