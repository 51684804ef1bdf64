def test_a_relation_matches_by_meaning_and_only_in_its_own_role(memory):
    memory.relate("Noor", "brews coffee", "Tomas")
    memory.relate("Tomas", "brews coffee", "Noor")
    memory.relate("Noor", "reviews", "espresso")
    (answer,) = memory.facts("Noor", "espresso")
    assert (answer.fact.text, 0 < answer.score < 1) == ("Noor brews coffee Tomas", True)
    assert memory.facts("Noor", "tobacco") == memory.facts("Ines", "espresso") == []
