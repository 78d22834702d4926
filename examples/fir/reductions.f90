program reductions
  implicit none
  real :: grid(2, 3) = reshape([4.0, -8.0, 6.5, 1.0, 2.0, 5.0], [2, 3])

  print *, sum(grid), maxval(grid, mask=grid < 5), minloc(grid), count(grid(2, :) > 0)
end program
