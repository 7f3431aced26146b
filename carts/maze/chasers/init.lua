-- The chasers, in the order in which they leave their burrows.

---@type Kind[]
return { (require("chasers.fox")), (require("chasers.boar")), (require("chasers.adder")), (require("chasers.owl")) }
