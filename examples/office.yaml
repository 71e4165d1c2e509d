description: Three robots search four offices off one corridor.
map:
  drawing: |
    #####################
    #ooooooooo#ooooooooo#
    #ooooooooo#ooooooooo#
    #ooooooooo#ooooooooo#
    ####..#########..####
    #...................#
    #...................#
    #...................#
    ####..#########..####
    #ooooooooo#ooooooooo#
    #ooooooooo#ooooooooo#
    #ooooooooo#ooooooooo#
    #####################
robots: 3
objects: 12
goal_radius: 1.8
duration_s: 600
