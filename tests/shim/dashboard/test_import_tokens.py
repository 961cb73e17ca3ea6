"""A dropped world's folder brings its scenes' tokens."""

from tests.service.app.test_repeated_cards import fireball, save, world_with_tokens


def test_a_save_that_names_only_a_token_counts_for_its_character(game, sign_in, tmp_path):
    world = world_with_tokens(tmp_path / "world", [fireball({"t_mira": save(20)}, "damage")])
    dashboard = sign_in(game, "set-up")

    dashboard.field("World folder").set_input_files(world)
    dashboard.says("Would count: 1 roll")
    dashboard.press("Import")

    dashboard.says("Import of world")
    assert game.scores() == {"Mira": 14}
