# An order whose dishes must first be made, with a wider kind in it.
format: 1
name: kitchen
task: delivery
map:
  drawing: |
    #############
    #ppppp#fffff#
    #ppppp#fffff#
    #ppppp#fffff#
    ###+#####+###
    #...........#
    #....ZZZ....#
    #....ZZZ....#
    #############
  legend: { Z: { zone: hatch }, p: pantry, f: larder }
robots: 3
duration_s: 400
max_speed: 1.5
view_radius: 4
profiles:
  A: { name: Cook }
  B: { name: Waiter }
  C: { name: Apprentice }
kinds:
  onion: { shape: ball, actions: { chop: { by: [cook, apprentice], becomes: chopped onion } } }
  chopped onion: { shape: stones, actions: { boil: { by: cook, becomes: soup } } }
  lettuce: { shape: tree, actions: { wash: { becomes: salad } } }
  dish: { shape: barrel, carry: [waiter, apprentice] }
  soup: { sort_of: dish, colour: orange }
  salad: { sort_of: dish, colour: green }
  roast: { sort_of: dish, colour: brown, carry: { robots: 2 } }
things:
  - { kind: onion, count: 2 }
  - { kind: lettuce, count: 2 }
  - { kind: roast, count: 1 }
order: [dish, soup, roast, salad, soup]
out_of_order: lost
