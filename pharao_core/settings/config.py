"""The settings. Their defaults describe a fixed base with a Pico."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from hardware import reference
from pharao_core.i18n.translator import Translator
from pharao_core.records import Record
from pharao_core.referee.lines import Timers
from pharao_core.rules.deal import Preset

GpioNumber = Annotated[int, Meta(ge=0, le=27, description="the GPIO number, not the pin's place")]
BusNumber = Annotated[int, Meta(ge=0, le=31)]
ExpanderAddress = Annotated[int, Meta(ge=8, le=0x77)]
I2cAddress = Annotated[int, Meta(ge=8, le=0x77, description="a module marked 0x78 has 0x3C")]


class Cells(int):
    """A mask, which the file gives as the names of its cells."""

    written_as = 'a list of cells, as in ["e3", "f4"]'


class HouseDeck:
    """A preset, which the file gives as the name of another file."""

    def __init__(self, preset: Preset) -> None:
        self.preset = preset

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseDeck) and other.preset == self.preset


class BoardConfig(Record):
    """[board]: how the 48 sensors are read."""

    driver: Literal["serial", "chain", "pca9555", "pcf8575", "mcp23017"] = "serial"
    port: str | None = None
    bad_cells: Cells = Cells()
    load_pin: GpioNumber = reference.CHAIN_PINS.load
    clock_pin: GpioNumber = reference.CHAIN_PINS.clock
    data_pin: GpioNumber = reference.CHAIN_PINS.data
    select_pin: GpioNumber = reference.CHAIN_PINS.select
    spi_mode: Annotated[int, Meta(ge=0, le=3)] | None = None
    bus: BusNumber = reference.I2C_BUS
    addresses: tuple[ExpanderAddress, ...] = ()  # unless given, from 0x20 on

    def input_name(self, bit: int) -> str:
        """Where the sensor behind this bit of a scan is wired."""
        if (inputs := reference.EXPANDER_INPUTS.get(self.driver)) is None:
            return f"register {bit // 8 + 1} input {'ABCDEFGH'[bit % 8]}"
        chip, place = divmod(bit, len(inputs))
        port, pin = divmod(inputs[place], 8)
        address = (self.addresses or reference.expander_addresses(self.driver))[chip]
        name = "AB"[port] if self.driver == "mcp23017" else f"P{port}"
        return f"chip 0x{address:02X} pin {name}{pin}"

    @property
    def pins(self) -> reference.ChainPins:
        return reference.ChainPins(self.load_pin, self.clock_pin, self.data_pin, self.select_pin)


class DiscConfig(Record):
    """[disc]: the encoder that measures turns of the board."""

    driver: Literal["encoder", "none"] = "encoder"
    a_pin: GpioNumber = reference.ENCODER_PINS.a
    b_pin: GpioNumber = reference.ENCODER_PINS.b
    index: Literal["high", "low", "none"] = "high"  # the level while the flag is in its slot
    index_pin: GpioNumber = reference.ENCODER_PINS.flag or 0
    # Unless given, these two come from the calibration.
    counts_per_turn: Annotated[int, Meta(ge=16, le=10_000)] | None = None
    reverse: bool | None = None

    @property
    def pins(self) -> reference.EncoderPins:
        flag = None if self.index == "none" else self.index_pin
        return reference.EncoderPins(self.a_pin, self.b_pin, flag)


class DisplayConfig(Record):
    """[display]: an OLED on I2C or SPI, or a colour panel, which is always on SPI."""

    driver: Literal["ssd1309", "ssd1306", "sh1106", "st7789", "ili9341", "none"] = "ssd1309"
    interface: Literal["i2c", "spi"] = "i2c"
    bus: BusNumber = reference.I2C_BUS
    address: I2cAddress = reference.DISPLAY_ADDRESS
    flip: bool = False
    on_disc: bool = False  # it turns with the board
    select_pin: Literal[8, 7] = 8
    dc_pin: GpioNumber = reference.PANEL_PINS.dc
    reset_pin: GpioNumber = reference.PANEL_PINS.reset
    backlight_pin: GpioNumber = reference.PANEL_PINS.backlight
    width: Literal[240, 320] | None = None

    @property
    def has_colour(self) -> bool:
        return self.driver in reference.COLOUR_CONTROLLERS

    @property
    def is_on_spi(self) -> bool:
        return self.has_colour or (self.interface == "spi" and self.driver != "none")

    @property
    def panel_width(self) -> int:
        return self.width or (240 if self.driver == "st7789" else 320)

    @property
    def pins(self) -> reference.PanelPins:
        return reference.PanelPins(self.select_pin, self.dc_pin, self.reset_pin, self.backlight_pin)


class ButtonsConfig(Record):
    """[buttons]: the four buttons."""

    driver: Literal["gpio", "none"] = "gpio"
    prev_pin: GpioNumber = reference.BUTTON_PINS.prev
    next_pin: GpioNumber = reference.BUTTON_PINS.next
    ok_pin: GpioNumber = reference.BUTTON_PINS.ok
    back_pin: GpioNumber = reference.BUTTON_PINS.back
    debounce_ms: Annotated[int, Meta(ge=0, le=200)] = reference.DEBOUNCE_MS

    @property
    def pins(self) -> reference.ButtonPins:
        return reference.ButtonPins(self.prev_pin, self.next_pin, self.ok_pin, self.back_pin)


class SoundConfig(Record):
    """[sound]: tunes and speech."""

    driver: Literal["buzzer", "speaker", "none"] = "buzzer"  # what plays the tunes
    buzzer_pin: GpioNumber = reference.BUZZER_PIN
    speech: bool = True
    device: str | None = None
    speed_percent: Annotated[int, Meta(ge=50, le=200)] = 100
    # Where the installer puts them. Without a voice for the language, the system's voice speaks.
    voices: Path = Path("/opt/pharao/voices")
    piper: Path = Path("/opt/pharao/piper/bin/piper")


class WebConfig(Record):
    driver: Literal["http", "none"] = "http"
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    names: tuple[str, ...] = ()  # host names under which phones reach it, besides its own


class MqttConfig(Record):
    """[mqtt]: the broker that gets events and state. Without a host, nothing is sent."""

    host: str | None = None
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    tls: bool = False
    username: str | None = None
    password: str | None = None
    topic: str = "pharao"
    discovery: bool = True  # for Home Assistant


class PinsConfig(Record):
    library: Literal["lgpio", "RPi.GPIO"] = "lgpio"


class PowerConfig(Record):
    off_after_hours: Annotated[int, Meta(ge=0, le=168)] = 0  # without play; 0 is never


class GameConfig(Record):
    deck: HouseDeck | None = None

    @property
    def house(self) -> Preset | None:
        return self.deck.preset if self.deck else None


class Config(Record):
    """The whole settings file, with one field for each key or section."""

    language: str = "en"
    board: BoardConfig = BoardConfig()
    disc: DiscConfig = DiscConfig()
    display: DisplayConfig = DisplayConfig()
    buttons: ButtonsConfig = ButtonsConfig()
    sound: SoundConfig = SoundConfig()
    web: WebConfig = WebConfig()
    mqtt: MqttConfig = MqttConfig()
    pins: PinsConfig = PinsConfig()
    power: PowerConfig = PowerConfig()
    game: GameConfig = GameConfig()
    timers: Timers = Timers()
    # By language, then by treasure.
    treasures: dict[str, dict[str, Any]] = field(default_factory=dict)

    def translator(self, language: str) -> Translator:
        """With the treasures renamed as the settings say."""
        return Translator(language, self.treasures.get(language))
