"""`shakes` on the same movement as each app exports it. The movement is generated."""

import math
import random
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from pocketpig_tools.movement import motion
from pocketpig_tools.movement.units import G
from support.movements import carried, jumping

EPOCH_NS = 1_750_000_000 * 10**9


def movement(seconds=5, step=0.01, gravity=True, starts=(1, 3)):
    """Rows of seconds and m/s², with a shake at each start."""
    noise, rows = random.Random(1), []
    for number in range(round(seconds / step)):
        now = number * step
        x, y, z = motion.shake()(now - max((s for s in starts if s <= now), default=9))
        rows.append((now, *(v + noise.gauss(0, 0.03) for v in (x, y, z - G * (not gravity)))))
    return rows


def table(header, row, **options):
    return "\n".join([header, *(row(*sample) for sample in movement(**options))]) + "\n"


def plain(header, time_scale=1.0, scale=1.0, places=3, **options):
    def row(t, *axes):
        return ",".join([f"{t * time_scale:.3f}", *(f"{v * scale:.{places}f}" for v in axes)])

    return table(header, row, **options)


def european(text, delimiter=";"):
    return text.replace(",", delimiter).replace(".", ",")


def phyphox(name, gravity=True):
    titles = ["Time (s)", *(f"{name}{axis} (m/s^2)" for axis in "xyz"), "Absolute (m/s^2)"]
    return table(
        ",".join(f'"{title}"' for title in titles),
        lambda t, *axes: ",".join(f"{v:.9E}" for v in (t, *axes, math.hypot(*axes))),
        gravity=gravity,
    )


def sensor_logger(scale=1.0, **options):
    return table(
        "time,seconds_elapsed,z,y,x",
        lambda t, x, y, z: f"{EPOCH_NS + round(t * 1e9)},{t},{z * scale},{y * scale},{x * scale}",
        **options,
    )


def toolbox(time="{:.3f}".format):
    return table(
        "time,gFx,gFy,gFz,TgF",
        lambda t, *axes: time(t) + "".join(f",{v / G:.3f}" for v in (*axes, math.hypot(*axes))),
    )


def clock(form):
    start = datetime(2026, 1, 1, 23, 59, 58)
    return lambda t: (start + timedelta(seconds=t)).strftime(form)[:-3]


def microbit(time, step=0.02):
    return table(
        f"Time ({time}),x,y,z",
        lambda t, *axes: (
            (f"{t + 7:.2f}" if time == "seconds" else f"{1000 * t + 7000:.0f}")
            + "".join(f",{4 * round(-250 * v / G)}" for v in axes)
        ),
        step=step,
    )


CLOCK = clock("%H:%M:%S:%f")
NO_GRAVITY = "motion.csv: it has no gravity, so that was taken to lie along z.\n"
EXPORTS = {
    "the gadget": (plain("t_ms,x,y,z", 1000), ""),
    "semicolons": (european(plain("t_ms,x,y,z", 1000)), ""),
    "quoted decimal commas": (
        table("t_ms,x,y,z", lambda t, *v: f'{t * 1000:.0f},"%.2f","%.2f","%.2f"' % v).replace(
            ".", ","
        ),
        "",
    ),
    "thousands": (table("t_ms;x;y;z", lambda t, *v: f"{t * 1000:,.0f};%.2f;%.2f;%.2f" % v), ""),
    "relabelled g": (plain("t_ms,x,y,z", 1000, 1 / G), "for g"),
    "relabelled seconds": (plain("t_ms,x,y,z"), "t_ms for seconds"),
    "relabelled microseconds": (plain("t_ms,x,y,z", 1e6), "t_ms for microseconds"),
    "phyphox": (phyphox("Acceleration "), ""),
    "phyphox, bare axes": (phyphox(""), ""),
    "phyphox, no gravity": (phyphox("Linear Acceleration ", gravity=False), ""),
    "phyphox, tabs": (european(phyphox("Acceleration "), "\t"), ""),
    "Sensor Logger": (sensor_logger(gravity=False), "as Sensor Logger writes"),
    "Sensor Logger, total": (sensor_logger(), "for m/s²"),
    "Sensor Logger, uncalibrated": (sensor_logger(1 / G), "for g"),
    "Physics Toolbox": (toolbox(), "time for seconds"),
    "Physics Toolbox, Swedish": ("\n" + european(toolbox()).replace("-", "−"), "time for seconds"),
    "Physics Toolbox, clock": (toolbox(CLOCK), ""),
    "Physics Toolbox, four digits": (european(toolbox(lambda t: CLOCK(t) + "0")), ""),
    "Physics Toolbox, padded": (toolbox(lambda t: f"{CLOCK(t)[:-3]}0{CLOCK(t)[-3:]}"), ""),
    "a clock with a comma": (european(toolbox(clock("%H:%M:%S.%f"))), ""),
    "Physics Toolbox, iOS": (toolbox(clock("%Y-%m-%d %H:%M:%S.%f")), ""),
    "Physics Toolbox, linear": (
        "# sensor:linear\n" + plain("time,ax (m/s^2),ay (m/s^2),az (m/s^2)", gravity=False),
        "time for seconds",
    ),
    "Physics Toolbox, several sensors": (
        table("time,wx,wy,wz,ax,ay,az,", lambda t, x, y, z: f"{t},0,0,−∞,{x},{y},{z - G},"),
        "as Physics Toolbox writes",
    ),
    "micro:bit": (microbit("seconds"), "for milli-g"),
    "micro:bit, milliseconds": (microbit("milliseconds"), "for milli-g"),
    "micro:bit, other rows": (
        microbit("seconds").replace("\n8.00,", "\nTime (seconds),x,y,z,light\n8.00,,,,5\n8.00,"),
        "for milli-g",
    ),
    "nanoseconds": (plain("timestamp,accelX,accelY,accelZ", 1e9), "for nanoseconds"),
    "units as suffixes": (plain("time_us,acc_x_mg,acc_y_mg,acc_z_mg", 1e6, 1000 / G), ""),
    "no gravity and no unit": (plain("t_ms,x,y,z", 1000, gravity=False), "for m/s²"),
    "milli-g with no gravity": (plain("ms,x,y,z", 1000, 1000 / G, 0, gravity=False), "milli-g"),
}

REFUSED = {
    "commas twice over": (
        plain("t_ms,x,y,z", 1000).replace(".", ","),
        "more cells than the header",
    ),
    "g or m/s²": (plain("t_ms,x,y,z", 1000, 1 / G, gravity=False), "could be m/s² or g"),
    "raw counts": (plain("t_ms,x,y,z", 1000, 16384 / G), "suits neither"),
    "counts of 256": (plain("t_ms,x,y,z", 1000, 256 / G, 0), "suits neither"),
    "a row counter": (plain("time,x,y,z", 100), "cannot tell the unit of time"),
    "a wrong unit": (plain("t (s),x (g),y (g),z (g)"), "says g, but gravity reads 10"),
    "a gyroscope": (plain("Time (s),X (rad/s),Y (rad/s),Z (rad/s)"), "no header"),
    "too slow": (microbit("seconds", step=0.2), "200 ms apart"),
    "a little too slow": (microbit("seconds", step=0.1), "every 50 ms or less"),
    "a jog, or a shake from side to side": (
        table(
            "t (s),x (m/s^2),y (m/s^2),z (m/s^2)",
            lambda t, *_: f"{t},{9 * math.sin(6 * math.pi * t) * (1 < t < 3):.2f},0,0",
        ),
        "depends on which way was up",
    ),
    "rounded times": (table("time,x,y,z", lambda *_: "1.75E+18,0,0,9.8"), "never changes"),
    "a comma alone": ("t_ms;x;y;z\n0;12;4;1,024", "could mean two things"),
    "a huge sample": ("t_ms,x,y,z\n0,0,0,9.8\n20,1e308,0,0", "line 3: 1e+308 is too large"),
    "a huge time": ("t_ms,x,y,z\n-1e308,0,0,9.8\n1e308,0,0,9.8", "over an hour"),
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(text, name="motion.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


@pytest.mark.parametrize(("text", "said"), EXPORTS.values(), ids=EXPORTS)
def test_two_shakes_are_found_and_what_was_assumed_is_said(pocketpig, text, said):
    outcome = pocketpig("shakes", save(text))
    assert outcome.out == "2 motion.csv\n", outcome.err
    assert said in outcome.err if said else outcome.err in ("", NO_GRAVITY)
    recording = motion.read_recording(Path("motion.csv"))
    assert recording.seconds == pytest.approx(5, abs=0.03)
    assert math.hypot(*recording(0)) == pytest.approx(G, abs=0.2)


@pytest.mark.parametrize(("text", "said"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_counted_is_refused_with_its_cause(pocketpig, text, said):
    outcome = pocketpig("shakes", save(text))
    assert said in outcome.refusal
    assert outcome.out == ""
    assert said in pocketpig("play", "--script", save("motion motion.csv", "script")).refusal


def test_a_unit_that_is_not_certain_is_no_refusal_when_the_count_is_the_same(pocketpig):
    outcome = pocketpig("shakes", save(plain("t_ms,x,y,z", 1000, gravity=False, starts=())))
    assert (outcome.out, "not certain" in outcome.err) == ("0 motion.csv\n", True)


def test_g_is_known_in_a_recording_that_is_never_calm(pocketpig):
    text = plain("t_ms,x,y,z", 1000, 1 / G, seconds=1.8, starts=(0, 0.8, 1.6))
    assert pocketpig("shakes", save(text)).out == "1 motion.csv\n"


def test_a_few_typed_rows_may_lie_far_apart(pocketpig):
    outcome = pocketpig("shakes", save("t_ms,x,y,z\n0,0,0,9.8\n2000,0,9.8,0\n"))
    assert (outcome.out, outcome.err) == ("0 motion.csv\n", "")


def test_sensor_loggers_other_sensors_are_known_by_name(pocketpig):
    assert "another sensor" in pocketpig("shakes", save(sensor_logger(), "Gyroscope.csv")).refusal


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("Raw Data.csv", ["meta/device.csv", "meta/time.csv"]),
        ("Accelerometer.csv", ["AccelerometerUncalibrated.csv", "Gyroscope.csv", "Metadata.csv"]),
    ],
)
def test_a_zip_as_the_apps_share_it(pocketpig, name, others):
    with zipfile.ZipFile("export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for other in others:
            archive.writestr(other, "something,else")
        archive.writestr(name, phyphox(""))
    outcome = pocketpig("shakes", "export.zip")
    assert (outcome.out, outcome.err) == ("2 export.zip\n", f"export.zip: read {name}.\n")


def test_a_workbook_is_not_read(pocketpig):
    with zipfile.ZipFile("export.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    assert "export the recording as CSV" in pocketpig("shakes", "export.xlsx").refusal


def test_a_script_plays_an_export_and_says_what_it_assumed(pocketpig):
    save(microbit("seconds"))
    outcome = pocketpig("play", "--script", save("motion motion.csv", "script"), "--game", "pig")
    assert '"event":"roll"' in outcome.out
    assert "for milli-g" in outcome.err


def test_a_column_that_the_header_does_not_name_is_left_out(pocketpig):
    rows = (f"{ms},0.10,0.05,9.81,1\n" for ms in range(0, 1000, 20))
    assert pocketpig("shakes", save("t_ms,x,y,z\n" + "".join(rows))).out == "0 motion.csv\n"


def test_a_recording_without_gravity_is_said_to_have_none(pocketpig):
    rows = (f"{ms},0.10,0.05,0.02\n" for ms in range(0, 1000, 20))
    assert "has no gravity" in pocketpig("shakes", save("t_ms,x,y,z\n" + "".join(rows))).err


@pytest.mark.parametrize("header", ["t (s),x (m/s^2),y (m/s^2),z (m/s^2)", "time,x,y,z"])
@pytest.mark.parametrize("seed", range(4))
def test_free_fall_is_no_lack_of_gravity(pocketpig, header, seed):
    dice = random.Random(seed)
    jumps = carried(dice, jumping(dice), [(1, 14)])
    shake = motion.starting_at(16, motion.shake())
    rows = ((t / 100, *(jumps if t < 1500 else shake)(t / 100)) for t in range(1800))
    outcome = pocketpig("shakes", save("\n".join([header, *(",".join(map(str, r)) for r in rows)])))
    assert (outcome.out, "gravity," in outcome.err) == ("1 motion.csv\n", False)


@pytest.mark.parametrize(("sensor", "lacks"), [("Linear Acceleration ", True), ("gF", False)])
def test_a_header_that_says_whether_there_is_gravity_is_believed(pocketpig, sensor, lacks):
    header = ",".join(["t (s)", *(f"{sensor}{axis} (m/s^2)" for axis in "xyz")])
    rows = (f"\n{t / 100},0,0,{6 if lacks else 1.5}" for t in range(200))
    assert ("has no gravity" in pocketpig("shakes", save(header + "".join(rows))).err) == lacks
