//! Mailboxes.

use crate::player::{Player, assert_fails, printed};

#[test]
fn a_process_that_sleeps_hears_every_message() {
    let main = "local victim = os.thread(function() local hp = 3
          for _ = 1, 6 do hp = hp - #os.receive(); os.wait(10) end
          print(hp) end)
        for _ = 1, 3 do os.wait(4); os.send(victim, 1) end os.wait(99)";
    assert_eq!(printed(main), "0");
}

#[test]
fn a_message_arrives_in_the_next_frame_whichever_process_runs_first() {
    let main =
        "local function listen() for _ = 1, 4 do print(os.frame(), table.concat(os.receive(), ',')) os.write() end end
        os.thread(function() for i = 1, 3 do os.send(3, i) os.send(3, -i) os.send(3, nil) os.write() end end)
        os.thread(listen) os.wait(9)";
    assert_eq!(printed(main), "0  | 1 1,-1 | 2 2,-2 | 3 3,-3");
    assert_eq!(
        printed("os.send(1, false) print(#os.receive()) os.write() print(os.receive()[1], #os.receive())"),
        "0 | false 0"
    );
}

#[test]
fn a_mailbox_belongs_to_its_world() {
    let main = "os.send(1, 'outer')
        os.run(function() os.write() print(#os.receive()) os.send(1, 'inner') end)
        os.run(function() os.write() print(#os.receive()) end)
        os.write() print(table.unpack(os.receive()))";
    assert_eq!(printed(main), "0 | 0 | outer");
}

#[test]
fn a_mailbox_ends_with_its_process() {
    let main = "for i = 1, 3000 do
          local pid = os.thread(function() os.name(('n'):rep(2000) .. i) os.write() end)
          assert(os.send(pid, ('x'):rep(2000) .. i))
          if i % 2 == 0 then os.kill(pid) end
          if i % 20 == 0 then os.write() end
        end
        os.wait(3) print(os.send(2, 1), os.send(9999, 1), os.send(-1, 1))";
    assert_eq!(printed(main), "false false false");
}

#[test]
fn a_mailbox_is_bounded_by_lua_ram_and_its_list_is_read_only() {
    assert!(Player::new("while true do os.send(1, {}) end").report().contains("RAM"));
    assert_fails("os.send(1, 1) os.write() os.receive()[1] = 2", 1, "read-only");
    assert_fails("os.send(1)", 1, "value expected");
}
